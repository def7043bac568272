package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"time"

	"gocloud.dev/blob"
	_ "gocloud.dev/blob/azureblob" // azblob://
	_ "gocloud.dev/blob/gcsblob"   // gs://
	_ "gocloud.dev/blob/memblob"   // mem://
	_ "gocloud.dev/blob/s3blob"    // s3://
	"gocloud.dev/gcerrors"
)

const (
	// patience is how long a server may stay silent, the SDK's retries included.
	patience = 9 * time.Second
	// slowestUpload, in bytes a second, extends patience for a write, whose
	// progress the SDKs do not show.
	slowestUpload = 100 << 10
)

var errSilent = fmt.Errorf("no answer in %v", patience)

// bucket is a store in S3, GCS, Azure or memory.
type bucket struct{ *blob.Bucket }

func openBucket(ctx context.Context, u *url.URL) (backend, error) {
	query := u.Query()
	// The drivers ignore a URL's path.
	if prefix := strings.Trim(strings.Trim(u.Path, "/")+"/"+query.Get("prefix"), "/"); prefix != "" {
		query.Set("prefix", prefix+"/")
	}
	if u.Scheme == "s3" {
		defaultForCompatibles(query)
	}
	// GCS keeps the context for renewing its token.
	b, err := blob.OpenBucket(context.WithoutCancel(ctx), u.Scheme+"://"+u.Host+"?"+query.Encode())
	return bucket{b}, err
}

// defaultForCompatibles sets what S3 servers other than Amazon's commonly need.
func defaultForCompatibles(query url.Values) {
	if query.Get("endpoint")+os.Getenv("AWS_ENDPOINT_URL")+os.Getenv("AWS_ENDPOINT_URL_S3") == "" {
		return
	}
	if !query.Has("use_path_style") && !query.Has("s3ForcePathStyle") {
		query.Set("use_path_style", "true")
	}
	if query.Get("region")+query.Get("profile")+os.Getenv("AWS_REGION")+os.Getenv("AWS_DEFAULT_REGION")+os.Getenv("AWS_PROFILE") == "" {
		query.Set("region", "us-east-1")
	}
	for _, checksums := range []string{"request_checksum_calculation", "response_checksum_validation"} {
		if !query.Has(checksums) {
			query.Set(checksums, "when_required")
		}
	}
}

// patiently runs a request, and gives up unless it ends or reports progress in time.
func patiently(ctx context.Context, wait time.Duration, request func(ctx context.Context, progress func()) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(wait, func() { cancel(errSilent) })
	defer timer.Stop()
	err := request(ctx, func() { timer.Reset(wait) })
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (b bucket) get(ctx context.Context, key string) ([]byte, error) {
	data, err := b.download(ctx, key)
	if gcerrors.Code(err) != gcerrors.NotFound {
		return data, err
	}
	// The drivers also say "not found" of a missing bucket, an unknown host and
	// a refusal. Only a listing proves that the object is absent.
	var first []*blob.ListObject
	err = patiently(ctx, patience, func(ctx context.Context, _ func()) (err error) {
		first, _, err = b.ListPage(ctx, blob.FirstPageToken, 1, &blob.ListOptions{Prefix: key})
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(first) == 0 || first[0].Key != key:
		return nil, ErrNotFound
	}
	return b.download(ctx, key)
}

func (b bucket) download(ctx context.Context, key string) ([]byte, error) {
	var data bytes.Buffer
	err := patiently(ctx, patience, func(ctx context.Context, progress func()) error {
		r, err := b.NewReader(ctx, key, nil)
		if err != nil {
			return err
		}
		defer r.Close()
		data.Grow(int(max(r.Size(), 0)) + bytes.MinRead)
		for err == nil {
			progress()
			_, err = io.CopyN(&data, r, 64<<10)
		}
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a broken connection.
			return nil
		}
		return err
	})
	return data.Bytes(), err
}

func (b bucket) put(ctx context.Context, key string, data []byte, replace bool) error {
	wait := patience + time.Duration(len(data)/slowestUpload)*time.Second
	return patiently(ctx, wait, func(ctx context.Context, _ func()) error {
		for {
			err := b.WriteAll(ctx, key, data, &blob.WriterOptions{IfNotExist: !replace})
			if err == nil || gcerrors.Code(err) == gcerrors.FailedPrecondition {
				return nil
			}
			// S3 asks for another try while a racing write is in flight.
			if !strings.Contains(err.Error(), "ConditionalRequestConflict") {
				return err
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
}

func (b bucket) list(ctx context.Context, folder string) ([]object, error) {
	var objects []object
	err := patiently(ctx, patience, func(ctx context.Context, progress func()) error {
		for listing := b.List(&blob.ListOptions{Prefix: folder + "/"}); ; progress() {
			o, err := listing.Next(ctx)
			if err == io.EOF { //nolint:errorlint // A wrapped EOF is a broken connection.
				return nil
			} else if err != nil {
				return err
			}
			objects = append(objects, object{o.Key, o.Size, o.ModTime})
		}
	})
	return objects, err
}

func (b bucket) remove(ctx context.Context, key string) error {
	err := patiently(ctx, patience, func(ctx context.Context, _ func()) error { return b.Delete(ctx, key) })
	if gcerrors.Code(err) == gcerrors.NotFound {
		if _, absent := b.get(ctx, key); errors.Is(absent, ErrNotFound) {
			return nil
		}
	}
	return err
}

func (b bucket) close() error { return b.Close() }
