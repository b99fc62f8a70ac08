package sqltext

import (
	"fmt"
	"strings"
	"testing"
)

// Each use is shown as its access, its table, and its read and written columns.
var statements = map[string]string{
	"SELECT id, name FROM public.users WHERE age > $1":                                   "R users [id name age] []",
	`select o.total from "Orders" as o join users u on u.id = o.user_id`:                 "R Orders [total user_id] []; R users [id] []",
	"select extract(year from born) from a, b x where c is distinct from d":              "R a [] []; R b [] []",
	"with recent (id) as (select id from orders) select * from recent":                   "R orders [] []",
	"INSERT INTO log (a, `b`) SELECT x FROM src ON DUPLICATE KEY UPDATE c = 1":           "W log [] [a b c]; R src [] []",
	"insert into t (a) values (?) on conflict (a) do update set b = excluded.b":          "W t [] [a b]",
	`UPDATE orders\nSET state = :state, paid = %(paid)s WHERE id = #{id}`:                "W orders [id] [state paid]",
	"delete from carts where id in (select cart_id from old); truncate table t":          "W carts [] []; R old [] []; W t [] []",
	"select * from events_{} join {} x on 1 join unnest(a) for update":                   "",
	"-- from ghost\nselect 'from ghost' from t /* join ghost */":                         "R t [] []",
	"create table if not exists t (id int, price decimal(8, 2), primary key (id))":       "D t [] [id price]",
	"alter table t add column a int, drop column b, add constraint c foreign key (a) on": "D t [] [a b]",
}

func TestUses(t *testing.T) {
	for text, want := range statements {
		var got []string
		for _, use := range Uses(text) {
			got = append(got, fmt.Sprintf("%c %s %v %v", "RWD"[use.Access], use.Table, use.Read, use.Written))
		}
		if strings.Join(got, "; ") != want || !StartsStatement(text) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestProse(t *testing.T) {
	for text, want := range map[string]bool{
		"Select user from users": true, "select one good item from menu": true, "delete from cart failed.": true, "select a b from t u": false,
	} {
		if IsProse(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func FuzzUses(f *testing.F) {
	for text := range statements {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, use := range Uses(text) {
			if use.Table == "" || !strings.Contains(text[use.Offset:], use.Table) {
				t.Errorf("%q is not at %d", use.Table, use.Offset)
			}
		}
	})
}
