package state_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/memory/state"
)

func create(t *testing.T, statement string) string {
	file := filepath.Join(t.TempDir(), "odd name?#%.sqlite")
	db, err := state.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestADamagedOrNewerDatabaseIsLeftAsItIs(t *testing.T) {
	damaged := filepath.Join(t.TempDir(), "state.sqlite")
	if err := os.WriteFile(damaged, bytes.Repeat([]byte("not a database "), 500), 0o600); err != nil {
		t.Fatal(err)
	}
	for file, advice := range map[string]string{damaged: "backup", create(t, "PRAGMA user_version = 999"): "upgrade clawa"} {
		before, _ := os.ReadFile(file)
		for _, open := range []func(string) (*state.DB, error){state.Open, state.Peek} {
			if _, err := open(file); err == nil || !strings.Contains(err.Error(), advice) {
				t.Errorf("want advice to %s, got %v", advice, err)
			}
		}
		if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", file)
		}
	}
}

func TestPeekWritesNothing(t *testing.T) {
	dir := t.TempDir()
	db, err := state.Peek(filepath.Join(dir, "state.sqlite"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if db.Update(func(*sql.Tx) error { return nil }) == nil {
		t.Error("it allowed an update")
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("it made %v", entries)
	}
}

func TestAFailedUpdateChangesNothing(t *testing.T) {
	file := create(t, "CREATE TABLE t (n)")
	if info, _ := os.Stat(file); info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
	db, err := state.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	stop := errors.New("stop")
	err = db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO t VALUES (1)")
		return errors.Join(err, stop)
	})
	var rows int
	if scanErr := db.QueryRow("SELECT count(*) FROM t").Scan(&rows); !errors.Is(err, stop) || scanErr != nil || rows != 0 {
		t.Errorf("%v, %v, %d rows", err, scanErr, rows)
	}
}

func TestPeekReadsADatabaseWhoseWriterWasKilled(t *testing.T) {
	file := create(t, "CREATE TABLE t (n)")
	db, err := state.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// A copy made in mid-commit is what a kill leaves: pages written, and a journal of the old ones.
	crashed := filepath.Join(t.TempDir(), "crashed")
	err = db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec("PRAGMA cache_size = 1; INSERT INTO t VALUES (zeroblob(1 << 20))")
		return errors.Join(err, os.CopyFS(crashed, os.DirFS(filepath.Dir(file))))
	})
	if left, _ := os.ReadDir(crashed); err != nil || len(left) != 2 {
		t.Fatalf("%v; copied %v", err, left)
	}
	reader, err := state.Peek(filepath.Join(crashed, filepath.Base(file)))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	var rows int
	if err := reader.QueryRow("SELECT count(*) FROM t").Scan(&rows); err != nil || rows != 0 {
		t.Errorf("%d rows, %v", rows, err)
	}
	if _, err := reader.Exec("INSERT INTO t VALUES (1)"); err == nil {
		t.Error("a reader could write")
	}
}
