package pi

import "regexp"

// quoting finds where an error of ours goes on in Pi's or a provider's words.
var quoting = regexp.MustCompile(`(?s)( failed| without a reply):( \d{3}\b)?.*`)

// Logged words a turn's error for a log. What a provider or Pi says of a failure
// can quote the message, so only the status code in it is kept.
func Logged(err error) string { return quoting.ReplaceAllString(err.Error(), "$1$2") }
