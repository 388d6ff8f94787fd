package discordtest

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A Fault is what goes wrong with one post.
type Fault int

const (
	// RateLimited answers 429 and posts nothing.
	RateLimited Fault = iota + 1
	// Forbidden answers 403 and posts nothing.
	Forbidden
	// AnswerLost posts, then answers 500. It also forgets the nonce, as Discord
	// does after a few minutes.
	AnswerLost
)

// Fail makes the next posts go wrong, one fault each.
func (s *Server) Fail(faults ...Fault) {
	s.change(func() { s.faults = append(s.faults, faults...) })
}

func (s *Server) routeREST(mux *http.ServeMux) {
	route := func(method, pattern string, handle func(*http.Request) (int, any)) {
		mux.HandleFunc(method+" /api/v9"+pattern, func(w http.ResponseWriter, r *http.Request) {
			status, body := http.StatusUnauthorized, any(object{"code": 0, "message": "401: Unauthorized"})
			if pattern == "/gateway" || r.Header.Get("Authorization") == "Bot "+s.Token() {
				s.change(func() { status, body = handle(r) })
			}
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(body) // the client may have gone
		})
	}
	route("GET", "/gateway", func(*http.Request) (int, any) {
		return http.StatusOK, object{"url": "ws://" + s.http.Listener.Addr().String() + "/gateway"}
	})
	route("GET", "/channels/{channel}", func(r *http.Request) (int, any) {
		return http.StatusOK, object{"id": r.PathValue("channel"), "type": s.kinds[r.PathValue("channel")]}
	})
	route("GET", "/users/@me", func(*http.Request) (int, any) { return http.StatusOK, object{"id": BotID} })
	route("POST", "/users/@me/channels", func(r *http.Request) (int, any) {
		var body struct {
			User string `json:"recipient_id"`
		}
		if json.NewDecoder(r.Body).Decode(&body) != nil {
			return http.StatusBadRequest, object{"code": 50035}
		}
		s.kinds["77"+body.User] = DM
		return http.StatusOK, object{"id": "77" + body.User, "type": DM}
	})
	route("POST", "/channels/{channel}/typing", func(*http.Request) (int, any) { return http.StatusNoContent, nil })
	route("PUT", "/channels/{channel}/messages/{id}/reactions/{emoji}/@me", s.withMessage(func(r *http.Request, m *Message) (int, any) {
		m.Reactions = append(m.Reactions, r.PathValue("emoji"))
		return http.StatusNoContent, nil
	}))
	route("GET", "/channels/{channel}/messages/{id}", s.withMessage(func(_ *http.Request, m *Message) (int, any) {
		return http.StatusOK, s.wire(m, false)
	}))
	route("GET", "/channels/{channel}/messages", s.history)
	route("POST", "/channels/{channel}/messages", s.post)
	mux.HandleFunc("GET /attachments/{id}/{name}", func(w http.ResponseWriter, r *http.Request) {
		s.change(func() { _, _ = w.Write(s.find(r.PathValue("id")).Files[r.PathValue("name")]) })
	})
}

func (s *Server) withMessage(handle func(*http.Request, *Message) (int, any)) func(*http.Request) (int, any) {
	return func(r *http.Request) (int, any) {
		if m := s.find(r.PathValue("id")); m != nil && m.Channel == r.PathValue("channel") {
			return handle(r, m)
		}
		return http.StatusNotFound, object{"code": 10008, "message": "Unknown Message"}
	}
}

// history lists a page of messages, newest first.
func (s *Server) history(r *http.Request) (int, any) {
	limit, err := strconv.Atoi(r.FormValue("limit"))
	if err != nil || limit < 1 || limit > 100 {
		return http.StatusBadRequest, object{"code": 50035}
	}
	page, before := []object{}, r.FormValue("before")
	for _, m := range slices.Backward(s.messages) {
		if m.Channel == r.PathValue("channel") && (before == "" || m.ID < before) && len(page) < limit {
			page = append(page, s.wire(m, false))
		}
	}
	return http.StatusOK, page
}

func (s *Server) post(r *http.Request) (int, any) {
	var body struct {
		Content, Nonce string
		EnforceNonce   bool                      `json:"enforce_nonce"`
		Mentions       *struct{ Parse []string } `json:"allowed_mentions"`
		Reference      struct {
			ID string `json:"message_id"`
		} `json:"message_reference"`
	}
	m := &Message{Channel: r.PathValue("channel"), Author: BotID, Bot: true, Files: map[string][]byte{}}
	payload := io.Reader(r.Body)
	if r.ParseMultipartForm(25<<20) == nil {
		payload = strings.NewReader(r.FormValue("payload_json"))
		for _, parts := range r.MultipartForm.File {
			if f, err := parts[0].Open(); err == nil {
				m.Files[parts[0].Filename], _ = io.ReadAll(f)
			}
		}
	}
	if json.NewDecoder(payload).Decode(&body) != nil || len(body.Nonce) > 25 || len(utf16.Encode([]rune(body.Content))) > 2000 {
		return http.StatusBadRequest, object{"code": 50035, "message": "Invalid Form Body"}
	}
	if strings.TrimSpace(body.Content) == "" && len(m.Files) == 0 {
		return http.StatusBadRequest, object{"code": 50006, "message": "Cannot send an empty message"}
	}
	var fault Fault
	if len(s.faults) > 0 {
		fault, s.faults = s.faults[0], s.faults[1:]
	}
	switch fault {
	case RateLimited:
		return http.StatusTooManyRequests, object{"message": "You are being rate limited.", "retry_after": 0.05, "global": false}
	case Forbidden:
		return http.StatusForbidden, object{"code": 50013, "message": "Missing Permissions"}
	}
	for _, earlier := range s.messages {
		if body.EnforceNonce && earlier.nonce != "" && earlier.nonce == body.Nonce {
			return http.StatusOK, s.wire(earlier, false)
		}
	}
	allows := func(kind string) bool { return body.Mentions == nil || slices.Contains(body.Mentions.Parse, kind) }
	m.Text, m.ReplyTo, m.nonce = strings.TrimSpace(body.Content), body.Reference.ID, body.Nonce
	m.PingsAll = allows("everyone") && strings.Contains(m.Text, "@everyone") || allows("roles") && strings.Contains(m.Text, "<@&")
	s.add(m)
	if fault == AnswerLost {
		m.nonce = ""
		return http.StatusInternalServerError, object{"code": 0, "message": "500: Internal Server Error"}
	}
	return http.StatusOK, s.wire(m, false)
}
