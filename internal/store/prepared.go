package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// prepared is a SQLite executor that compiles each statement once. Statements
// are constants, so there are few.
type prepared struct {
	on interface {
		PrepareContext(ctx context.Context, statement string) (*sql.Stmt, error)
	}
	statements sync.Map
}

func (p *prepared) prepare(statement string) (*sql.Stmt, error) {
	if known, ok := p.statements.Load(statement); ok {
		return known.(*sql.Stmt), nil
	}
	fresh, err := p.on.PrepareContext(context.Background(), statement)
	if err != nil {
		return nil, err
	}
	if known, raced := p.statements.LoadOrStore(statement, fresh); raced {
		return known.(*sql.Stmt), fresh.Close()
	}
	return fresh, nil
}

func (p *prepared) exec(statement string, args ...any) (int64, error) {
	compiled, err := p.prepare(statement)
	if err != nil {
		return 0, err
	}
	result, err := compiled.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (p *prepared) query(each func(row) error, statement string, args ...any) (err error) {
	compiled, err := p.prepare(statement)
	if err != nil {
		return err
	}
	rows, err := compiled.Query(args...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Close frees the compiled statements.
func (p *prepared) Close() (err error) {
	for _, compiled := range p.statements.Range {
		err = errors.Join(err, compiled.(*sql.Stmt).Close())
	}
	return err
}

// strict ends a transaction at its first failed statement, as PostgreSQL does.
// SQLite may have rolled back by itself, and would commit each later one.
type strict struct {
	in  executor
	err error
}

func (s *strict) exec(statement string, args ...any) (rows int64, err error) {
	if s.err == nil {
		rows, s.err = s.in.exec(statement, args...)
	}
	return rows, s.err
}

func (s *strict) query(each func(row) error, statement string, args ...any) error {
	if s.err == nil {
		s.err = s.in.query(each, statement, args...)
	}
	return s.err
}
