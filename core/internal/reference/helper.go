package reference

import (
	"slices"
	"sync"

	"importances/core/task"
)

// Helper is a task.Helper with a Server of its own, which shares no memory with its caller.
func Helper() task.Helper {
	var server task.Server
	var busy sync.Mutex
	return func(message task.Message) ([]byte, error) {
		busy.Lock()
		defer busy.Unlock()
		// Concat copies the bytes in each direction, as posting them to a worker would.
		answer := server.Answer(slices.Concat(message...))
		return slices.Concat(answer...), nil
	}
}
