// Command worker is the program in every pod that touches the store, which it
// finds in the environment variable QDD_STORE.
//
//	worker run    do one pod's part of a Job, as package handoff describes
//	worker serve  lend the store to `qdd pull` and `qdd push` on standard input and output
//	worker check  succeed if the store can be read
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	var err error
	switch strings.Join(os.Args[1:], " ") {
	case "run":
		err = run(ctx)
	case "serve":
		err = withStore(ctx, func(s *store.Store) error { return store.Serve(ctx, s, os.Stdin, os.Stdout) })
	case "check":
		err = withStore(ctx, func(s *store.Store) error { _, err := s.Names(ctx); return err })
	default:
		err = errors.New("usage: worker run | serve | check")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(exitCode(err))
	}
}

func withStore(ctx context.Context, use func(*store.Store) error) error {
	const cure = "set the key QDD_STORE of the store's Secret to a URL such as s3://bucket/path"
	location := os.Getenv("QDD_STORE")
	if location == "" {
		return &store.UnavailableError{Store: "URL", Cause: "none is given", Cure: cure}
	}
	s, err := store.Open(ctx, location)
	if err != nil {
		if !is[*store.UnavailableError](err) {
			err = &store.UnavailableError{Store: "URL", Cause: err.Error(), Cure: cure}
		}
		return err
	}
	defer s.Close()
	return use(s)
}

func exitCode(err error) int {
	switch {
	case is[*store.UnavailableError](err):
		return handoff.ExitStore
	case is[*plan.InputError](err):
		return handoff.ExitBadInput
	case is[*plan.Failure](err), is[*store.VersionError](err):
		return handoff.ExitFailure
	}
	return handoff.ExitCrash
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
