package client

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng-crowd/throng/protocol"
)

const maxAsset = 2 << 30 // bytes

// Fetch returns an asset's contents, checked against its hash: from [Options.Cache] if they are there
// and whole, and otherwise from the server. A cache that cannot be written is done without.
func (c *Conn) Fetch(ctx context.Context, a protocol.Asset) ([]byte, error) {
	// The hash becomes a file's name, and it is the server that chose it.
	if sum, err := hex.DecodeString(a.Hash); err != nil || len(sum) != sha256.Size || a.Size > maxAsset {
		return nil, c.errorf(ErrProtocol, "%.80q, of %d bytes, does not name an asset", a.Hash, a.Size)
	}
	file := filepath.Join(c.cache, a.Hash)
	if c.cache != "" {
		if data, err := os.ReadFile(file); err == nil && protocol.AssetOf(data) == a {
			return data, nil
		}
	}
	source := c.url.ResolveReference(&url.URL{Path: "assets/" + a.Hash})
	source.Scheme = strings.Replace(source.Scheme, "ws", "http", 1)
	data, err := c.download(ctx, source.String(), a)
	if err != nil {
		return nil, fmt.Errorf("cannot fetch %s: %w", source, err)
	}
	// A write that is cut short is harmless, since what is read back is checked.
	if c.cache != "" && os.MkdirAll(c.cache, 0o755) == nil && os.WriteFile(file, data, 0o644) != nil {
		os.Remove(file)
	}
	return data, nil
}

func (c *Conn) download(ctx context.Context, source string, a protocol.Asset) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true // assets are few and large, and an idle connection would outlive the Conn
	response, err := (&http.Client{Transport: c.transport}).Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server says %s; the world may have been reloaded since", response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, a.Size+1))
	if err != nil {
		return nil, err
	}
	if protocol.AssetOf(data) != a {
		return nil, errors.New("what arrived does not match the hash; something on the way changed it")
	}
	return data, nil
}
