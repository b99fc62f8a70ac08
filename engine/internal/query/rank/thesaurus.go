package rank

import (
	"strings"
	"sync"
)

// synonyms are words that programmers use for one thing, and their usual abbreviations, a set to a line.
const synonyms = `
get fetch retrieve obtain lookup
find search lookup locate
create make new build construct
delete remove drop erase purge del rm
add append insert push
update modify change edit
save store persist write
load read
start begin launch
stop halt shutdown terminate
close dispose release cleanup
run execute exec invoke
send emit publish dispatch
receive recv consume
subscribe listen
check validate verify ensure
parse decode deserialize unmarshal
encode serialize marshal
convert transform cast
copy clone duplicate
compare cmp equal
merge combine join concat
sort order
print log
render display draw
clear reset
retry backoff
throttle ratelimit
wait sleep delay
compute calculate calc
initialize init setup
authenticate auth login signin
authorize auth permission
password passwd pwd credential
error err exception failure
configuration config cfg conf settings
option opt
argument arg parameter param
request req
response resp res reply
message msg
context ctx
connection conn
database db
transaction tx txn
directory dir folder
document doc
environment env
string str text
number num
integer int
boolean bool
length len size
count total
index idx
value val
variable var
function func fn
attribute attr property prop
element elem
source src
destination dst dest target
temporary temp tmp
previous prev
current cur curr
maximum max
minimum min
allocate alloc
buffer buf
pointer ptr
reference ref
address addr
package pkg
library lib
command cmd
application app
repository repo
dependency dep
expression expr
statement stmt
regex regexp pattern
template tmpl tpl
image img picture
language lang locale
information info
identifier id
specification spec
synchronize sync
lock mutex
dictionary dict map
list array slice
url uri link
email mail
user account
pay payment charge billing
`

// related maps a term to the others in its sets.
var related = sync.OnceValue(func() map[string][]string {
	others := map[string][]string{}
	for line := range strings.Lines(synonyms) {
		terms := strings.Fields(line)
		for i, word := range terms {
			terms[i] = termOf(word)
		}
		for i, term := range terms {
			others[term] = append(append(others[term], terms[:i]...), terms[i+1:]...)
		}
	}
	return others
})
