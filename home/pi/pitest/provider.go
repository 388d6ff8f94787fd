package pitest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// A Provider is a model provider on loopback. It records what it is sent and
// answers from its script, then from its responder, and otherwise "ok".
type Provider struct {
	URL string

	server *httptest.Server

	mu       sync.Mutex
	requests []Request
	script   []Reply
	respond  func(Request) Reply
}

// A Request is one call to the provider.
type Request struct {
	API  API
	Body string // exactly as received
	Time time.Time
}

// A Reply is the model's answer to one request.
type Reply struct {
	Text   string
	Calls  []Call
	Tokens int  // the context size to report; near ContextWindow, Pi compacts
	CutOff bool // end as if the output limit were reached
	Status int  // fail with this HTTP status, and Text as the message
	Hang   bool // never answer
}

// A Call is a tool call in a reply.
type Call struct {
	Name      string
	Arguments any // marshalled as JSON
}

// Calling is a reply that calls one tool.
func Calling(name string, arguments any) Reply { return Reply{Calls: []Call{{name, arguments}}} }

func newProvider() *Provider {
	p := &Provider{}
	p.server = httptest.NewServer(http.HandlerFunc(p.serve))
	p.URL = p.server.URL
	return p
}

// Close stops the provider.
func (p *Provider) Close() {
	p.server.CloseClientConnections()
	p.server.Close()
}

// Script queues replies for the next requests.
func (p *Provider) Script(replies ...Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.script = append(p.script, replies...)
}

// Respond sets the answer to requests beyond the script. Calls may overlap.
func (p *Provider) Respond(respond func(Request) Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.respond = respond
}

// Requests lists what was received so far.
func (p *Provider) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Last is the latest request, or the zero Request.
func (p *Provider) Last() Request {
	requests := p.Requests()
	if len(requests) == 0 {
		return Request{}
	}
	return requests[len(requests)-1]
}

func (p *Provider) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	api, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	request := Request{API: API(api), Body: string(body), Time: time.Now()}

	p.mu.Lock()
	p.requests = append(p.requests, request)
	n, reply, respond := len(p.requests), Reply{Text: "ok"}, p.respond
	if len(p.script) > 0 {
		reply, p.script, respond = p.script[0], p.script[1:], nil
	}
	p.mu.Unlock()
	if respond != nil {
		reply = respond(request)
	}

	switch {
	case reply.Hang:
		<-r.Context().Done()
	case reply.Status != 0:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, marshal(object{"type": "error", "error": object{"type": "scripted", "message": reply.Text}}))
	default:
		w.Header().Set("Content-Type", "text/event-stream")
		stream(w, request.API, n, reply)
	}
}

// Text is every string in the body, unescaped, one after another.
func (r Request) Text() string { return allStrings(gjson.Parse(r.Body)) }

// Latest is Text for the last message alone: the user's, or a tool's result.
func (r Request) Latest() string {
	messages := gjson.Get(r.Body, "messages").Array()
	if r.API == Responses {
		messages = gjson.Get(r.Body, "input").Array()
	}
	if len(messages) == 0 {
		return ""
	}
	return allStrings(messages[len(messages)-1])
}

// Tools names the tools that the request declares.
func (r Request) Tools() []string {
	var names []string
	for _, tool := range gjson.Get(r.Body, "tools").Array() {
		names = append(names, tool.Get("name").Str+tool.Get("function.name").Str)
	}
	return names
}

func allStrings(value gjson.Result) string {
	if value.Type == gjson.String {
		return value.Str + "\n"
	}
	var text strings.Builder
	if value.Type == gjson.JSON {
		for _, inner := range value.ForEach {
			text.WriteString(allStrings(inner))
		}
	}
	return text.String()
}
