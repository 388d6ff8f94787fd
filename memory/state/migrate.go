package state

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// Version is the schema that this program writes, kept in user_version.
const Version = 1

// schema/N holds the steps from version N-1 to N. A released folder never changes.
//
//go:embed schema
var schema embed.FS

func migrate(tx *sql.Tx) error {
	// Read again under the lock: another process may have just migrated.
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	for next := version + 1; next <= Version; next++ {
		steps, err := fs.Glob(schema, fmt.Sprintf("schema/%d/*.sql", next))
		if err != nil {
			return err
		}
		for _, step := range steps {
			statements, err := schema.ReadFile(step)
			if err != nil {
				return err
			}
			if _, err := tx.Exec(string(statements)); err != nil {
				return fmt.Errorf("%s: %w", step, err)
			}
		}
		if _, err := tx.Exec(fmt.Sprintf("PRAGMA user_version = %d", next)); err != nil {
			return err
		}
	}
	return nil
}
