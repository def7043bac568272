package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// FormatVersion is the version of the objects that this program writes, and the
// newest that it reads.
const FormatVersion = 1

// An object's seal is "qdd-seal-v", its format version, ":sha256:", and the
// SHA-256 of the whole object with those 64 hex digits set to zero.
const (
	sealStart  = "qdd-seal-v"
	sealMarker = sealStart + "1:sha256:"
	sealZeros  = "0000000000000000000000000000000000000000000000000000000000000000"

	// SealPlaceholder reserves room for the seal within a file format, such as
	// in the metadata of safetensors. See [Artifact.WriteBytes].
	SealPlaceholder = sealMarker + sealZeros
)

// findSeal returns the seal's offset, or −1. Users' text may look like a seal,
// so ours comes before any, or in Parquet's footer after any.
func findSeal(data []byte) int {
	if isParquet(data) {
		return bytes.LastIndex(data, []byte(sealStart))
	}
	return bytes.Index(data, []byte(sealStart))
}

func isParquet(data []byte) bool { return bytes.HasPrefix(data, []byte("PAR1")) }

// seal fills in the placeholder, in place.
func seal(data []byte) []byte {
	sum := sha256.Sum256(data)
	hex.Encode(data[findSeal(data)+len(sealMarker):], sum[:])
	return data
}

// sealLine seals any bytes with a line before them.
func sealLine(data []byte) []byte { return seal(slices.Concat([]byte(SealPlaceholder+"\n"), data)) }

// sealJSON returns one indented object with the seal and all the values' fields.
func sealJSON(w wording, values ...any) ([]byte, error) {
	fields := fmt.Appendf(nil, `{"checksum":%q,"formatVersion":%d`, SealPlaceholder, FormatVersion)
	for _, v := range values {
		text, err := json.Marshal(v)
		if err != nil {
			return nil, err
		}
		if text = w.keys(text); text[0] != '{' {
			return nil, fmt.Errorf("a %T is not a JSON object", v)
		}
		if len(text) > len("{}") {
			fields = append(append(fields, ','), text[1:len(text)-1]...)
		}
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, append(fields, "}\n"...), "", "  "); err != nil {
		return nil, err
	}
	return seal(indented.Bytes()), nil
}

// isSealed reports whether the object's bytes are those that were written.
func isSealed(data []byte) bool {
	at := findSeal(data)
	if at < 0 || len(data) < at+len(SealPlaceholder) {
		return false
	}
	digits, end := at+len(sealMarker), at+len(SealPlaceholder)
	h := sha256.New()
	h.Write(data[:digits])
	h.Write([]byte(sealZeros))
	h.Write(data[end:])
	return hex.EncodeToString(h.Sum(nil)) == string(data[digits:end])
}

// formatVersion returns the version that an object claims, or 0. It does not
// rely on the checksum, which a later version may compute otherwise.
func formatVersion(data []byte) int {
	var stated struct {
		FormatVersion int `json:"formatVersion"`
	}
	if bytes.HasPrefix(data, []byte("{")) {
		_ = json.Unmarshal(data, &stated) // What is not JSON states no version here.
	}
	inSeal := 0
	if at := findSeal(data); at >= 0 {
		digits, _, _ := bytes.Cut(data[at+len(sealStart):], []byte(":"))
		inSeal, _ = strconv.Atoi(string(digits[:min(len(digits), 9)]))
	}
	return max(stated.FormatVersion, inSeal)
}
