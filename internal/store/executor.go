package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
)

// executor runs statements, in a transaction or outside one.
type executor interface {
	// exec returns the number of rows changed.
	exec(statement string, args ...any) (int64, error)
	// query calls each for every row. each must not use the executor.
	query(each func(row) error, statement string, args ...any) error
}

type row interface {
	Scan(fields ...any) error
}

// reader is the hall's queries on an executor.
type reader struct {
	in    executor
	games *engine.Catalog
	aside *setAside
}

// tx adds the hall's writes, on an executor that is a transaction.
type tx struct{ reader }

func (t tx) do(statement string, args ...any) error {
	_, err := t.in.exec(statement, args...)
	return err
}

// all reads every row into the fields of a new T.
func all[T any](in executor, fields func(*T) []any, statement string, args ...any) ([]T, error) {
	var values []T
	err := in.query(func(r row) error {
		var zero T
		values = append(values, zero)
		return r.Scan(fields(&values[len(values)-1])...)
	}, statement, args...)
	if err != nil {
		return nil, err
	}
	return values, nil
}

// one reads the only row, or returns fault.ErrMissing.
func one[T any](in executor, fields func(*T) []any, statement string, args ...any) (value T, err error) {
	values, err := all(in, fields, statement, args...)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, fault.ErrMissing
	}
	return values[0], nil
}

// itself is the fields of a row with one column.
func itself[T any](value *T) []any { return []any{value} }

// text makes any bytes acceptable to PostgreSQL, which refuses NUL and broken UTF-8.
func text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// orNull stores an empty string as NULL.
func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// flag is a bool stored as 0 or 1.
type flag bool

func (f flag) Value() (driver.Value, error) {
	if f {
		return int64(1), nil
	}
	return int64(0), nil
}

func (f *flag) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a flag is stored as %T", column)
	}
	*f = n != 0
	return nil
}

// millis is how a time is stored.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// instant reads what millis wrote.
type instant time.Time

func (i *instant) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	*i = instant{}
	if n != 0 {
		*i = instant(time.UnixMilli(n).UTC())
	}
	return nil
}

// asJSON stores and reads the value that it points to as JSON text.
type asJSON[T any] struct{ value *T }

func (j asJSON[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.value)
	return string(encoded), err
}

func (j asJSON[T]) Scan(column any) error {
	encoded, ok := column.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", column)
	}
	return json.Unmarshal([]byte(encoded), j.value)
}
