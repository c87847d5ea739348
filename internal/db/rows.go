package db

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
)

// All reads every row into the fields of a new T.
func All[T any](r Reader, fields func(*T) []any, statement string, args ...any) ([]T, error) {
	var values []T
	err := r.Query(func(row Row) error {
		var zero T
		values = append(values, zero)
		return row.Scan(fields(&values[len(values)-1])...)
	}, statement, args...)
	if err != nil {
		return nil, err
	}
	return values, nil
}

// One reads the only row, or returns fault.ErrMissing.
func One[T any](r Reader, fields func(*T) []any, statement string, args ...any) (T, error) {
	var zero T
	values, err := All(r, fields, statement, args...)
	if err != nil {
		return zero, err
	}
	if len(values) == 0 {
		return zero, fault.ErrMissing
	}
	return values[0], nil
}

// Values is All for rows of one column.
func Values[T any](r Reader, statement string, args ...any) ([]T, error) {
	return All(r, onlyField[T], statement, args...)
}

// Value is One for a row of one column.
func Value[T any](r Reader, statement string, args ...any) (T, error) {
	return One(r, onlyField[T], statement, args...)
}

func onlyField[T any](value *T) []any { return []any{value} }

// Text makes any bytes acceptable to PostgreSQL, which refuses NUL and broken UTF-8.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// OrNull stores an empty string as NULL.
func OrNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// Flag is a bool stored as 0 or 1.
type Flag bool

// Value implements driver.Valuer.
func (f Flag) Value() (driver.Value, error) {
	if f {
		return int64(1), nil
	}
	return int64(0), nil
}

// Scan implements sql.Scanner.
func (f *Flag) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a flag is stored as %T", column)
	}
	*f = n != 0
	return nil
}

// Millis is how a time is stored.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// Time reads what Millis wrote.
type Time time.Time

// Scan implements sql.Scanner.
func (t *Time) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	*t = Time{}
	if n != 0 {
		*t = Time(time.UnixMilli(n).UTC())
	}
	return nil
}

// JSON stores and reads the value that it is given as JSON text.
func JSON[T any](value *T) JSONColumn[T] { return JSONColumn[T]{value} }

// JSONColumn is what JSON returns.
type JSONColumn[T any] struct{ value *T }

// Value implements driver.Valuer.
func (j JSONColumn[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.value)
	return string(encoded), err
}

// Scan implements sql.Scanner.
func (j JSONColumn[T]) Scan(column any) error {
	encoded, ok := column.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", column)
	}
	return json.Unmarshal([]byte(encoded), j.value)
}
