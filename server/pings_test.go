package server

import (
	"net"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/arcade/internal/testkit"
)

// writeLog is a connection that keeps each write apart.
type writeLog struct {
	net.Conn
	writes []string
}

func (l *writeLog) Write(p []byte) (int, error) {
	l.writes = append(l.writes, string(p))
	return len(p), nil
}

func (*writeLog) SetWriteDeadline(time.Time) error { return nil }

func (l *writeLog) Close() error {
	l.writes = append(l.writes, "(closed)")
	return nil
}

// pinging returns a connection that has just been marked as pinging, among others that ping.
func pinging(t *testing.T, others int) (*batchedConn, *writeLog) {
	t.Helper()
	counter, log := new(pingCounter), new(writeLog)
	for range others {
		counter.count(time.Now().Unix())
	}
	conn := newBatchedConn(log, counter)
	testkit.Want(t, "delay of the first reads", delay(t, conn, pingRun, true), 0)
	return conn, log
}

func delay(t *testing.T, conn *batchedConn, reads int, small bool) time.Duration {
	t.Helper()
	start := time.Now()
	for range reads {
		testkit.Check(t, conn.pause(small))
	}
	return time.Since(start)
}

func TestPingsAreBatchedOnlyUnderLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		few, _ := pinging(t, manyPinging-2)
		testkit.Want(t, "delay among few", delay(t, few, 10, true), 0)

		many, _ := pinging(t, manyPinging-1)
		delay(t, many, 1, true) // finds its phase
		testkit.Want(t, "delay among many", delay(t, many, 10, true), 10*pingPeriod)
		testkit.Want(t, "delay after a large read", delay(t, many, 1, false), 0)

		time.Sleep(2 * time.Second)
		testkit.Want(t, "delay once the others have gone", delay(t, many, 10, true), 0)
	})
}

func TestAClientThatOnlyTypesIsNeverDelayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := pinging(t, manyPinging)
		for range 20 {
			conn.input.Store(true)
			delay(t, conn, 1, true)
		}
		conn.input.Store(true)
		testkit.Want(t, "delay", delay(t, conn, 1, true), 0)
	})
}

func TestAnswersWaitTogetherButAFrameDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, log := pinging(t, manyPinging)
		write := func(text string) {
			_, err := conn.Write([]byte(text))
			testkit.Check(t, err)
		}
		paused := make(chan error)
		go func() { paused <- conn.pause(true) }()
		synctest.Wait()
		write("a")
		write("frame")
		testkit.Check(t, conn.flush())
		write("b")
		large := string(make([]byte, maxHeld))
		write(large)
		write("c")
		write("d")
		testkit.Check(t, <-paused)
		write("e")
		testkit.Equal(t, log.writes, []string{"aframe", "b", large, "cd", "e"})

		go func() { paused <- conn.pause(true) }()
		synctest.Wait()
		write("goodbye")
		testkit.Check(t, conn.Close())
		testkit.Check(t, <-paused)
		testkit.Equal(t, log.writes[5:], []string{"goodbye", "(closed)"})
	})
}
