package pi

import (
	"context"
	"encoding/json"
	"errors"

	"clawa/home"
)

// FactsEntry is the type of the session entries in which the bridge saves Facts.
const FactsEntry = "clawa-model"

// Facts are what only a running Pi knows of a model.
type Facts struct {
	Window  int    `json:"contextWindow"` // in tokens; 0 if it is not known
	Images  bool   `json:"images"`
	Address string `json:"address"` // a hash of where its requests go; empty if that is not known
}

// Facts returns those of the branch's model. One that is not known takes images.
func (b *Branch) Facts() Facts {
	facts := Facts{Images: true}
	_ = json.Unmarshal([]byte(b.Custom[FactsEntry]), &facts) // there is no entry before a turn has run through clawa
	return facts
}

// measured stops a turn at its first request.
type measured Facts

func (measured) Error() string { return "only the facts of the model were wanted" }

// Measure asks Pi for the facts of a turn's model. It fails as Run would for a
// model that is missing, and sends nothing.
func Measure(ctx context.Context, h *home.Home, t Turn) (Facts, error) {
	t.Message, t.Session, t.measuring = "This is never sent.", "", true
	_, err := Run(ctx, h, t)
	if facts, ok := errors.AsType[measured](err); ok {
		return Facts(facts), nil
	}
	if err == nil {
		err = errors.New("an extension answered in place of the model")
	}
	return Facts{}, err
}
