// Package bridge embeds the extensions that clawa loads into Pi.
package bridge

import "embed"

// Files holds bridge.ts, which every launch loads, and capture.ts, which makes
// a launch a dry run.
//
//go:embed *.ts
var Files embed.FS
