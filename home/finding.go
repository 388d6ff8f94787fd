package home

import (
	"errors"

	"clawa/home/jsonc"
	"clawa/memory/store"
)

// Severity says how bad a finding is.
type Severity string

// The severities. Only errors make `clawa check` fail.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is something wrong with a home. It never quotes a secret.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`    // From 1; zero means the whole file.
	Message  string   `json:"message"` // What is wrong, without repeating the path.
	Fix      string   `json:"fix"`     // What to do about it.

	// Key tells apart findings that can be acted on singly, such as one match of the scanner.
	Key string `json:"-"`
}

// FileFinding reports a file that the store could not read or decode.
func FileFinding(path string, err error) Finding {
	if file, ok := errors.AsType[*store.FileError](err); ok {
		path, err = file.Path, file.Err
	}
	if bad, ok := errors.AsType[*store.EncodingError](err); ok {
		return Finding{
			Rule: "encoding", Severity: Error, Path: path, Line: bad.Line,
			Message: "is not UTF-8 text", Fix: "save the file as UTF-8",
		}
	}
	return Finding{
		Rule: "unreadable", Severity: Error, Path: path,
		Message: "cannot be read: " + err.Error(), Fix: "make it a readable, regular file, or remove it",
	}
}

// ConfigFinding reports a settings file that could not be read or understood.
func ConfigFinding(path string, err error) Finding {
	if _, ok := errors.AsType[*store.FileError](err); ok {
		return FileFinding(path, err)
	}
	f := Finding{Rule: "config-invalid", Severity: Error, Path: path, Message: err.Error(), Fix: "correct the file"}
	if syntax, ok := errors.AsType[*jsonc.Error](err); ok {
		f.Line, f.Message = syntax.Line, syntax.Cause
	}
	return f
}
