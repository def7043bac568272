package plan

import "fmt"

// InputError is a mistake in what the user gave. Only a change to it can help.
type InputError struct {
	// Field is the path of the setting at fault, such as spec.circuits.gates[2].
	// It is empty where Err names the place itself.
	Field string
	Err   error
}

func (e *InputError) Error() string {
	if e.Field == "" {
		return e.Err.Error()
	}
	return e.Field + ": " + e.Err.Error()
}

func (e *InputError) Unwrap() error { return e.Err }

// Invalid returns err as an *InputError at a field, or nil if err is nil.
func Invalid(field string, err error) error {
	if err == nil {
		return nil
	}
	return &InputError{Field: field, Err: err}
}

// Invalidf returns an *InputError at a field.
func Invalidf(field, format string, args ...any) error {
	return Invalid(field, fmt.Errorf(format, args...))
}

// Failure ends work that began from valid input, and that would end the same
// way if it were tried again.
type Failure struct{ Message string }

func (f *Failure) Error() string { return f.Message }

// Failf returns a *Failure.
func Failf(format string, args ...any) error {
	return &Failure{Message: fmt.Sprintf(format, args...)}
}
