package task

// SaveEveryEpoch makes training store a checkpoint after each epoch, until the
// returned function is called.
func SaveEveryEpoch() (restore func()) {
	interval := epochSaveInterval
	epochSaveInterval = 0
	return func() { epochSaveInterval = interval }
}
