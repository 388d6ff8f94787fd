package pi

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A Role says who or what a message is from. The values are Pi's.
type Role string

// The roles of messages in a conversation.
const (
	User          Role = "user"
	Assistant     Role = "assistant"
	ToolResult    Role = "toolResult"
	Shell         Role = "bashExecution" // a command that the user ran with !
	Custom        Role = "custom"        // added by an extension
	BranchSummary Role = "branchSummary"
	Compaction    Role = "compactionSummary"

	system Role = "system"
)

// A Message is one item of a conversation.
type Message struct {
	ID   string // of its entry
	Time time.Time
	Role Role

	Text     string // its text blocks, joined by newlines
	Thinking string
	Calls    []ToolCall
	Images   []Image

	Tool       string // for a ToolResult
	Failed     bool   // a failed tool, or a reply that ended in an error or was interrupted
	CustomType string // for Custom
	Details    string // JSON that is saved with the message but never sent

	Model  Model // for Assistant: the model that answered
	Tokens int   // for Assistant: the provider's count of the whole context

	private bool // a command run with !!, which Pi keeps from the model
	raw     string
}

// A ToolCall is the model's request to run a tool.
type ToolCall struct {
	Name      string
	Namespace string
	Arguments string // JSON
}

// An Image is a picture in a message.
type Image struct {
	MIME string
	Data string // base64
}

// A Model names a provider's model.
type Model struct {
	Provider string `json:"provider"`
	ID       string `json:"id"`
	API      string `json:"api,omitempty"` // known once the model has answered
}

// Visible keeps what the user and the assistant said to each other: no tool
// traffic, thinking, summaries or messages from extensions.
func Visible(messages []Message) []Message {
	var visible []Message
	for _, m := range messages {
		if (m.Role == User || m.Role == Assistant) && strings.TrimSpace(m.Text) != "" {
			visible = append(visible, Message{ID: m.ID, Time: m.Time, Role: m.Role, Text: m.Text, Model: m.Model})
		}
	}
	return visible
}

// message decodes an entry. Role is empty for one that is not a message.
func (e *entry) message() Message {
	var m Message
	switch e.kind {
	case "message":
		m = parseMessage(gjson.Get(e.raw, "message"))
	case "custom_message":
		m = parseMessage(gjson.Parse(e.raw))
		m.Role = Custom
	case "branch_summary":
		m = Message{Role: BranchSummary, Text: gjson.Get(e.raw, "summary").Str}
	case "compaction":
		m = Message{Role: Compaction, Text: gjson.Get(e.raw, "summary").Str}
	default:
		return m
	}
	m.ID, m.Time = e.id, gjson.Get(e.raw, "timestamp").Time()
	return m
}

func parseMessage(message gjson.Result) Message {
	m := Message{raw: message.Raw}
	for key, value := range message.ForEach {
		switch key.Str {
		case "role":
			m.Role = Role(value.Str)
		case "content":
			m.setContent(value)
		case "command":
			m.Text = ran(value.Str, message.Get("output").Str)
		case "excludeFromContext":
			m.private = value.Bool()
		case "toolName":
			m.Tool = value.Str
		case "isError":
			m.Failed = value.Bool()
		case "stopReason":
			m.Failed = value.Str == "error" || value.Str == "aborted"
		case "customType":
			m.CustomType = value.Str
		case "details":
			m.Details = value.Raw
		case "provider":
			m.Model.Provider = value.Str
		case "model":
			m.Model.ID = value.Str
		case "api":
			m.Model.API = value.Str
		case "usage":
			m.Tokens = int(value.Get("totalTokens").Int())
		}
	}
	return m
}

// ran words a command that the user ran as Pi does for the model.
func ran(command, output string) string {
	if output == "" {
		return "Ran `" + command + "`\n(no output)"
	}
	return "Ran `" + command + "`\n```\n" + output + "\n```"
}

func (m *Message) setContent(content gjson.Result) {
	m.Text, m.Thinking, m.Calls, m.Images = content.Str, "", nil, nil
	if !content.IsArray() {
		return
	}
	var text, thinking []string
	for _, block := range content.ForEach {
		switch block.Get("type").Str {
		case "text":
			text = append(text, blockText(block))
		case "thinking":
			thinking = append(thinking, block.Get("thinking").Str)
		case "image":
			m.Images = append(m.Images, Image{MIME: block.Get("mimeType").Str, Data: block.Get("data").Str})
		case "toolCall":
			m.Calls = append(m.Calls, ToolCall{block.Get("name").Str, block.Get("namespace").Str, block.Get("arguments").Raw})
		}
	}
	m.Text, m.Thinking = strings.Join(text, "\n"), strings.Join(thinking, "\n")
}

// blockText is block.Get("text").Str. For a block as Pi writes it, it makes one
// copy where gjson makes two, which in a long session is a third of the memory.
func blockText(block gjson.Result) string {
	rest, usual := strings.CutPrefix(block.Raw, `{"type":"text","text":"`)
	if !usual || !strings.Contains(rest, `\`) {
		return block.Get("text").Str
	}
	var text strings.Builder
	text.Grow(len(rest))
	for {
		at := strings.IndexByte(rest, '\\')
		if at < 0 {
			at = len(rest)
		}
		plain, _, ended := strings.Cut(rest[:at], `"`)
		text.WriteString(plain)
		if ended || at+1 >= len(rest) {
			return text.String()
		}
		escape := strings.IndexByte(`nrt"\`, rest[at+1])
		if escape < 0 {
			return block.Get("text").Str
		}
		text.WriteByte("\n\r\t\"\\"[escape])
		rest = rest[at+2:]
	}
}
