package store

import (
	"context"
	"errors"
	"io"
	"net/rpc"
)

// Serve lends the store to one [Connect] at the other end of a pair of streams,
// until in ends. It is how a laptop reaches a volume that only a pod can mount.
func Serve(ctx context.Context, s *Store, in io.Reader, out io.Writer) error {
	server := rpc.NewServer()
	if err := server.RegisterName("Store", service{ctx, s}); err != nil {
		return err
	}
	server.ServeConn(streams{in, out})
	return nil
}

// Connect returns the store that [Serve] lends over conn, which Close closes.
// Objects are verified at this end.
func Connect(location string, conn io.ReadWriteCloser) *Store {
	return &Store{location, remote{rpc.NewClient(conn)}}
}

type streams struct {
	io.Reader
	io.Writer
}

func (streams) Close() error { return nil }

// These are aliases because net/rpc refuses named types that are not exported.
type (
	request = struct {
		Operation, Key string
		Data           []byte
		Replace        bool
	}
	response = struct {
		Data        []byte
		Objects     []object
		NotFound    bool
		Unavailable *UnavailableError
	}
)

type service struct {
	ctx   context.Context
	store *Store
}

// Do performs one operation of a backend.
func (s service) Do(req request, resp *response) (err error) {
	switch req.Operation {
	case "get":
		resp.Data, err = s.store.get(s.ctx, req.Key)
	case "put":
		err = s.store.put(s.ctx, req.Key, req.Data, req.Replace)
	case "remove":
		err = s.store.remove(s.ctx, req.Key)
	case "list":
		resp.Objects, err = s.store.list(s.ctx, req.Key)
	default:
		err = errors.New("the cluster's qdd is too old for this operation: upgrade it")
	}
	resp.NotFound = errors.Is(err, ErrNotFound)
	if resp.NotFound || errors.As(err, &resp.Unavailable) {
		return nil
	}
	return err
}

// remote is a store that another process serves.
type remote struct{ client *rpc.Client }

func (r remote) do(ctx context.Context, req request) (response, error) {
	var resp response
	select {
	case <-ctx.Done():
		return response{}, ctx.Err()
	case call := <-r.client.Go("Store.Do", req, &resp, nil).Done:
		switch {
		case resp.NotFound:
			return resp, ErrNotFound
		case resp.Unavailable != nil:
			return resp, resp.Unavailable
		}
		return resp, call.Error
	}
}

func (r remote) get(ctx context.Context, key string) ([]byte, error) {
	resp, err := r.do(ctx, request{Operation: "get", Key: key})
	return resp.Data, err
}

func (r remote) put(ctx context.Context, key string, data []byte, replace bool) error {
	_, err := r.do(ctx, request{Operation: "put", Key: key, Data: data, Replace: replace})
	return err
}

func (r remote) list(ctx context.Context, folder string) ([]object, error) {
	resp, err := r.do(ctx, request{Operation: "list", Key: folder})
	return resp.Objects, err
}

func (r remote) remove(ctx context.Context, key string) error {
	_, err := r.do(ctx, request{Operation: "remove", Key: key})
	return err
}

func (r remote) close() error { return r.client.Close() }
