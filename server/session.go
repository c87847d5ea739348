package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"charm.land/ssh"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/server/internal/command"
	"arcade.example/arcade/server/internal/meter"
	"arcade.example/arcade/server/internal/term"
	"arcade.example/arcade/tui"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// session is one game or command, from admission to exit status.
type session struct {
	*channel
	server   *Server
	watch    *meter.Stopwatch
	out, err io.Writer // for lines of text
	who      identity
	visit    *hall.Visit
}

// middleware is the whole of the arcade, so it calls no further handler.
func (s *Server) middleware(ssh.Handler) ssh.Handler {
	return func(library ssh.Session) {
		ch := library.Context().(channelContext).channel
		defer close(ch.done)
		defer ch.conn.recoverPanic()
		ch.setRunning(true)
		defer ch.setRunning(false)

		watch := ch.conn.budget.Stopwatch(ch.ctx)
		run := &session{channel: ch, server: s, watch: watch, out: watch.Writer(ch.stdout), err: watch.Writer(ch.stderr)}
		if ch.pty {
			run.out, run.err = ssh.NewPtyWriter(run.out), ssh.NewPtyWriter(run.err)
		}
		exit, err := run.play(fingerprint(library.PublicKey()), library.RawCommand())
		if err != nil {
			exit = run.explain(err)
		}
		ch.end(nil)
		_ = library.Exit(exit) // fails only if the client has gone
	}
}

// play returns the command's exit status, or else why it was refused or cut short.
// Every place that it took is free again before the client hears that it is over.
func (s *session) play(fingerprint, line string) (exit int, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &term.PanicError{Value: fmt.Sprint(value), Stack: debug.Stack()}
		}
	}()
	if s.tooLong {
		return 0, errLongCommand
	}
	defer s.watch.Stop()
	if err := s.watch.AwaitTurn(); err != nil {
		return 0, err
	}
	// Asked again because a connection can outlive a change to the lists.
	s.who, err = s.server.identify(fingerprint)
	if err != nil {
		return 0, err
	}
	if err := s.server.sessionLimiter.join(s.channel, s.who); err != nil {
		return 0, err
	}
	defer s.server.sessionLimiter.leave(s.channel)
	// A Recheck just before the limiter had this session would have missed it.
	if err := s.server.recheck(s.who); err != nil {
		return 0, err
	}
	s.visit, err = s.server.hall.Enter(s.ctx, account.Identity{
		Fingerprint: fingerprint, Address: s.conn.address, Admin: s.who.admin, Meter: s.watch,
	})
	if err != nil {
		return 0, err
	}
	defer s.visit.Leave()
	stopWatching := s.watchIdle(s.server.limits.Idle, s.visit.Watching)
	defer stopWatching()
	s.server.reporter.log.Debug("session", "address", s.conn.address, "key", fingerprint)

	ctx := s.visit.Context()
	run := command.Session{
		Commands: s.server.commands, Visit: s.visit, Line: line, Stdin: s.in, Stdout: s.out, Stderr: s.err, PTY: s.pty, NoEcho: s.noEcho,
	}
	if can := s.env.Abilities(); can.FullScreen {
		run.Width = func() int { return s.window.Size().Width }
		run.Screen = func(opening command.Opening) error { return s.screen(ctx, can, opening) }
	}
	exit, limitHit := command.Run(ctx, run)
	if limitHit != "" {
		s.conn.refused(limitHit)
	}
	// The channel's own cause comes first: the visit may not have heard of it yet.
	if err := context.Cause(s.ctx); err != nil {
		return 0, err
	}
	return exit, context.Cause(ctx)
}

// screen runs the full screen. Whatever cuts it short ends the session, and is
// explained once, by the session.
func (s *session) screen(ctx context.Context, can term.Abilities, opening command.Opening) error {
	size := s.window.Size()
	model := tui.New(s.visit, tui.Options{
		Profile: can.Profile, ASCII: can.ASCII, Width: size.Width, Height: size.Height, Open: tui.Opening(opening),
	})
	defer model.Close()
	terminal := term.Terminal{In: s.in, Out: s.stdout, Window: &s.window, Profile: can.Profile, Watch: s.watch}
	if err := term.Run(ctx, model, terminal); err != nil {
		s.end(err)
		return nil
	}
	if farewell := model.Farewell(); farewell != "" {
		_, err := fmt.Fprintln(s.out, farewell)
		return err
	}
	return nil
}

// explain tells the client why its session is over, and returns the exit status.
func (s *session) explain(err error) int {
	why, ok := asRefusal(err)
	var panicked *term.PanicError
	switch {
	case errors.As(err, &panicked):
		why = errPanic
		s.server.reporter.panicked(panicked.Value, panicked.Stack, "address", s.conn.address)
	case !ok:
		return exitFailed // the client has gone
	case why != errShutdown && why != errSlowReader: // these are reported where they arise
		s.conn.refused(why.cause, "key", s.who.fingerprint)
	}
	message := why.message
	interrupted := why == errShutdown || why == errIdle || why == errReplaced || why == errPanic
	if interrupted && s.visit != nil && s.visit.Tables.HasSeat() {
		if s.who.fingerprint == "" {
			message += " A guest's game is not saved."
		} else {
			message += " Your game is saved: connect again to carry on."
		}
	}
	_, _ = fmt.Fprintln(s.err, message)
	if why == errLongCommand {
		return exitUsage
	}
	return exitFailed
}
