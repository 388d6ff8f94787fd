package pitest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
)

type object = map[string]any

func marshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a mistake in the test's script
	}
	return string(data)
}

// stream writes the reply to the nth request as the API's server-sent events.
func stream(w io.Writer, api API, n int, reply Reply) {
	reply.Tokens = cmp.Or(reply.Tokens, 100)
	event := func(kind string, fields object) {
		fields["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, marshal(fields))
	}
	switch api {
	case Completions:
		streamCompletions(w, n, reply)
	case Anthropic:
		streamAnthropic(event, n, reply)
	case Responses:
		streamResponses(event, n, reply)
	}
}

// stop picks the API's word for why the reply ended.
func (r Reply) stop(done, calls, cutOff string) string {
	switch {
	case r.CutOff:
		return cutOff
	case len(r.Calls) > 0:
		return calls
	}
	return done
}

func callID(n, i int) string { return fmt.Sprintf("call_%d_%d", n, i) }

func streamCompletions(w io.Writer, n int, reply Reply) {
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, object{"index": i, "id": callID(n, i), "type": "function",
			"function": object{"name": call.Name, "arguments": marshal(call.Arguments)}})
	}
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", marshal(object{
		"id": fmt.Sprint("chat_", n), "object": "chat.completion.chunk",
		"choices": []object{{
			"index":         0,
			"delta":         object{"role": "assistant", "content": reply.Text, "tool_calls": calls},
			"finish_reason": reply.stop("stop", "tool_calls", "length"),
		}},
		"usage": object{"prompt_tokens": reply.Tokens, "completion_tokens": 1, "total_tokens": reply.Tokens + 1},
	}))
}

func streamAnthropic(event func(string, object), n int, reply Reply) {
	event("message_start", object{"message": object{"id": fmt.Sprint("msg_", n), "type": "message", "role": "assistant",
		"model": Model, "content": []object{}, "usage": object{"input_tokens": reply.Tokens, "output_tokens": 0}}})
	index := 0
	block := func(start, delta object) {
		event("content_block_start", object{"index": index, "content_block": start})
		event("content_block_delta", object{"index": index, "delta": delta})
		event("content_block_stop", object{"index": index})
		index++
	}
	if reply.Text != "" {
		block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text})
	}
	for i, call := range reply.Calls {
		block(object{"type": "tool_use", "id": callID(n, i), "name": call.Name, "input": object{}},
			object{"type": "input_json_delta", "partial_json": marshal(call.Arguments)})
	}
	event("message_delta", object{"delta": object{"stop_reason": reply.stop("end_turn", "tool_use", "max_tokens")},
		"usage": object{"output_tokens": 1}})
	event("message_stop", object{})
}

func streamResponses(event func(string, object), n int, reply Reply) {
	response := object{"id": fmt.Sprint("resp_", n), "status": "in_progress"}
	event("response.created", object{"response": response})
	output := []object{}
	if reply.Text != "" {
		output = append(output, object{"type": "message", "id": fmt.Sprint("msg_", n), "role": "assistant", "status": "completed",
			"content": []object{{"type": "output_text", "text": reply.Text, "annotations": []object{}}}})
	}
	for i, call := range reply.Calls {
		output = append(output, object{"type": "function_call", "id": "fc_" + callID(n, i), "call_id": callID(n, i),
			"name": call.Name, "arguments": marshal(call.Arguments), "status": "completed"})
	}
	for i, item := range output {
		event("response.output_item.added", object{"output_index": i, "item": item})
		event("response.output_item.done", object{"output_index": i, "item": item})
	}
	status := reply.stop("completed", "completed", "incomplete")
	if reply.CutOff {
		response["incomplete_details"] = object{"reason": "max_output_tokens"}
	}
	response["status"], response["output"] = status, output
	response["usage"] = object{"input_tokens": reply.Tokens, "output_tokens": 1, "total_tokens": reply.Tokens + 1}
	event("response."+status, object{"response": response})
}
