package pi

import (
	"bufio"
	"cmp"
	"os"
	"strings"
	"syscall"

	"github.com/tidwall/gjson"
)

// Title shortens a conversation's name or first message.
func Title(subject string) string { return Shorten(subject, 80) }

// Subject returns a session's name, or else its first message, without loading
// it. It is empty for a file that cannot be read.
func Subject(session string) string {
	file, err := os.OpenFile(session, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a FIFO must not hang us
	if err != nil {
		return ""
	}
	defer file.Close()
	return readSubject(bufio.NewReaderSize(file, 64<<10))
}

func readSubject(lines *bufio.Reader) string {
	var name, first string
	for line := lineStart(lines); line != nil; line = lineStart(lines) {
		switch kind := gjson.GetBytes(line, "type").Str; {
		case kind == "session_info":
			name = strings.TrimSpace(gjson.GetBytes(line, "name").Str)
		case kind == "message" && first == "" && gjson.GetBytes(line, "message.role").Str == string(User):
			first = parseMessage(gjson.GetBytes(line, "message")).Text
		}
	}
	return cmp.Or(name, first)
}

// Shorten makes text one line of at most so many characters.
func Shorten(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return string(runes)
}

// MaskedTitle passes the title through mask. It leaves off an ASCII word that the
// cut went through, since half a secret would not be recognised.
func (info Info) MaskedTitle(mask func(string) string) string {
	if whole, cut := strings.CutSuffix(info.Title, "…"); cut {
		return mask(strings.TrimRightFunc(whole, func(r rune) bool { return r > ' ' && r <= '~' })) + "…"
	}
	return mask(info.Title)
}
