// Package memory reads Markdown as a vault of linked pages: front matter,
// headings, links and tags, and an Index that searches pages, resolves and
// repairs their links and reports on their health.
//
// It does no I/O and knows no agent. Text is UTF-8 with LF or CRLF line ends,
// offsets are bytes, lines count from 1, and paths use "/".
//
// The parser is our own because a vault is read whole, at some forty times the
// speed of a full CommonMark parser, and because a repair needs exact offsets.
package memory
