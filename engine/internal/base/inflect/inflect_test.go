package inflect

import "testing"

func TestTableNames(t *testing.T) {
	for class, want := range map[string]string{
		"Order": "orders", "OrderItem": "order_items", "APIKey": "api_keys", "Story": "stories", "Person": "people", "Address": "addresses",
		"Status": "statuses", "Bookshelf": "bookshelves", "S3Bucket": "s3_buckets", "TimeSeries": "time_series", "Settings": "settings",
	} {
		if got := Plural(Snake(class)); got != want {
			t.Errorf("%s gives %s, not %s", class, got, want)
		}
	}
	if got := Pascal("line_itemID"); got != "LineItemID" {
		t.Errorf("got %s", got)
	}
}
