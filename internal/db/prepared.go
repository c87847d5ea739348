package db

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

func (p *prepared) Exec(statement string, args ...any) (int64, error) {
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

func (p *prepared) Query(each func(Row) error, statement string, args ...any) (err error) {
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
