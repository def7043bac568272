package task

import "sync"

// memo remembers a value for each key. Failures are not remembered, since a store
// can be mended. The zero memo is empty.
type memo[T any] struct{ entries sync.Map }

type memoEntry[T any] struct {
	sync.Mutex
	value T
	known bool
}

func (m *memo[T]) get(key string, compute func() (T, error)) (T, error) {
	stored, _ := m.entries.LoadOrStore(key, new(memoEntry[T]))
	entry := stored.(*memoEntry[T])
	entry.Lock()
	defer entry.Unlock()
	if entry.known {
		return entry.value, nil
	}
	value, err := compute()
	entry.value, entry.known = value, err == nil
	return value, err
}
