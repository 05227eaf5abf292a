package download

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"factflow/internal/testenv"
)

func refusal(code int, header, value string) error {
	resp := &http.Response{StatusCode: code, Header: http.Header{}}
	resp.Header.Set(header, value)
	return Refusal(resp)
}

func TestTheNextRequestComesWhenTheServerHasAsked(t *testing.T) {
	for _, tc := range []struct {
		name          string
		code          int
		header, value string
		want          time.Duration
	}{
		{"seconds", http.StatusTooManyRequests, "Retry-After", "90", 90 * time.Second},
		{"a date", http.StatusServiceUnavailable, "Retry-After", "Sat, 01 Jan 2000 00:02:00 GMT", 2 * time.Minute},
		{"the hub's window", http.StatusTooManyRequests, "RateLimit", `"resolvers";r=0;t=55`, 55 * time.Second},
		{"a window that is not used up", http.StatusBadGateway, "RateLimit", `"resolvers";r=9;t=55`, time.Second / 2},
		{"nonsense", http.StatusTooManyRequests, "Retry-After", "-1", time.Second / 2},
	} {
		t.Run(tc.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				start := time.Now()
				err := Retry(t.Context(), func() error {
					if time.Since(start) == 0 {
						return refusal(tc.code, tc.header, tc.value)
					}
					return nil
				})
				if waited := time.Since(start); err != nil || waited != tc.want {
					t.Errorf("got %v after %s, want success after %s", err, waited, tc.want)
				}
			})
		})
	}
}

func TestAWaitThatIsTooLongIsToldAndNotCutShort(t *testing.T) {
	o := serve(t, func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	err := File(t.Context(), o.req, o.dest)
	if err == nil {
		t.Fatal("the download succeeded")
	}
	testenv.Holds(t, err.Error(), "429", "again in 2h0m0s")
	o.wantRequests(t, "")
}
