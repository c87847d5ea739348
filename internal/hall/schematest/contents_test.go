package schematest

import (
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
)

type column struct{ table, name string }

func (c column) String() string { return c.table + "." + c.name }

// contents is all that a database holds.
type contents struct {
	// rows has each table's, as the text of each cell by its column's name.
	rows    map[string][]map[string]string
	columns []column
	// references has the columns with a foreign key to players.
	references []column
}

// Each query gives every column: its table, its name, and whether it has a foreign key to players.
const (
	sqliteColumns = `
		SELECT t.name, c.name, EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "from" = c.name AND "table" = 'players')
		FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name <> 'goose_db_version' AND t.name NOT GLOB 'sqlite_*' ORDER BY 1, 2`
	// The unlogged tables are left out: they hold only the running nodes and their visits.
	postgresColumns = `
		SELECT t.relname::text, c.attname::text,
			EXISTS (SELECT FROM pg_constraint WHERE conrelid = t.oid AND c.attnum = ANY(conkey) AND confrelid = 'players'::regclass)
		FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid AND c.attnum > 0 AND NOT c.attisdropped
		WHERE t.relnamespace = 'public'::regnamespace AND t.relkind = 'r' AND t.relpersistence = 'p'
			AND t.relname <> 'goose_db_version' ORDER BY 1, 2`
)

func readContents(database db.DB) contents {
	query := sqliteColumns
	if database.Peers() != nil {
		query = postgresColumns
	}
	var all contents
	names := map[string][]string{}
	testkit.MustDo(database.Query(func(row db.Row) error {
		var c column
		var refers bool
		err := row.Scan(&c.table, &c.name, &refers)
		names[c.table] = append(names[c.table], c.name)
		all.columns = append(all.columns, c)
		if refers {
			all.references = append(all.references, c)
		}
		return err
	}, query))
	all.rows = map[string][]map[string]string{}
	for table, columns := range names {
		all.rows[table] = readRows(database, table, columns)
	}
	return all
}

// readRows sorts the rows, so that two databases can be compared.
func readRows(database db.DB, table string, columns []string) (rows []map[string]string) {
	cells := make([]any, len(columns))
	fields := make([]any, len(columns))
	for i := range cells {
		fields[i] = &cells[i]
	}
	testkit.MustDo(database.Query(func(next db.Row) error {
		err := next.Scan(fields...)
		row := map[string]string{}
		for i, name := range columns {
			row[name] = fmt.Sprint(cells[i])
		}
		rows = append(rows, row)
		return err
	}, `SELECT "`+strings.Join(columns, `", "`)+`" FROM `+table))
	slices.SortFunc(rows, func(a, b map[string]string) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return rows
}

// count is how many cells of a column have text in them, in any letter case.
func (all contents) count(c column, text string) (cells int) {
	for _, row := range all.rows[c.table] {
		if strings.Contains(strings.ToLower(row[c.name]), strings.ToLower(text)) {
			cells++
		}
	}
	return cells
}

// playerColumns has the columns with a foreign key to players, and any others that hold this id.
func (all contents) playerColumns(id string) []column {
	return slices.DeleteFunc(slices.Clone(all.columns), func(c column) bool {
		return !slices.Contains(all.references, c) && all.count(c, id) == 0
	})
}
