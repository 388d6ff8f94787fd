// Package demo holds the sample home. Everyone and everything in it is fiction.
package demo

import "embed"

// FS has the home's files under home/, as its owner last reviewed them.
//
//go:embed all:home
var FS embed.FS
