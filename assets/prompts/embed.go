// Package prompts embeds the prompts of sessions that are not the agent's own.
package prompts

import _ "embed"

// Consolidator is a text/template for the session that remembers a conversation.
//
//go:embed consolidator.md
var Consolidator string
