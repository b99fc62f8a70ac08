package joins

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Topic is a topic, queue or event. A listener's may be a pattern.
type Topic struct{ Transport, Name string }

// topicsOf reads a template with a topic on each line. A setting with no default stays as ${NAME}, which joins those who read it.
func topicsOf(transport, template string) (topics []Topic) {
	names := graph.FillSlots(template, func(p graph.OpenPart) string {
		if !hasDefault(p) {
			return "${" + p.Setting + "}"
		}
		return p.Fallback
	})
	for name := range strings.SplitSeq(names, "\n") {
		switch transport {
		case graph.SQSTransport:
			name = path.Base(name)
		case graph.AMQPTransport:
			name = amqpName(name)
		}
		if strings.Trim(name, graph.Hole+".:/-_") != "" {
			topics = append(topics, Topic{transport, name})
		}
	}
	return topics
}

// amqpName leaves out the exchange or the key, where that is empty or not known.
func amqpName(name string) string {
	exchange, key, _ := strings.Cut(name, graph.KeySeparator)
	switch {
	case key == "" || key == graph.Hole:
		return exchange
	case exchange == "" || exchange == graph.Hole:
		return key
	}
	return name
}

// topicIndex holds those that are sent on, by transport and in the order that they were added.
type topicIndex map[string]*topicSet

type topicSet struct {
	names []string
	has   map[string]bool
}

func (t topicIndex) add(topic Topic) {
	if t[topic.Transport] == nil {
		t[topic.Transport] = &topicSet{has: map[string]bool{}}
	}
	if set := t[topic.Transport]; !set.has[topic.Name] {
		set.has[topic.Name], set.names = true, append(set.names, topic.Name)
	}
}

// heardBy returns the topics that reach a listener.
func (t topicIndex) heardBy(listener Topic) (topics []Topic) {
	set := t[listener.Transport]
	if set == nil {
		return nil
	}
	if !listener.mayHearOthers() {
		if set.has[listener.Name] {
			return []Topic{listener}
		}
		return nil
	}
	for _, name := range set.names {
		if topic := (Topic{listener.Transport, name}); listener.Hears(topic) {
			topics = append(topics, topic)
		}
	}
	return topics
}

func (t Topic) mayHearOthers() bool {
	return t.Transport == graph.AMQPTransport || t.Transport == graph.CeleryTransport || strings.ContainsAny(t.Name, "*>")
}

// Hears tells whether a message on a topic reaches those who listen to this one.
func (t Topic) Hears(topic Topic) bool {
	if t == topic || t.Transport != topic.Transport || !t.mayHearOthers() {
		return t == topic
	}
	name := topic.Name
	switch t.Transport {
	case graph.AMQPTransport:
		exchange, pattern, filters := strings.Cut(t.Name, graph.KeySeparator)
		sentTo, key, hasKey := strings.Cut(name, graph.KeySeparator)
		return exchange == sentTo && (!filters || !hasKey || fitsWords(strings.Split(pattern, "."), strings.Split(key, ".")))
	case graph.CeleryTransport: // a module's name starts somewhere in its path
		return strings.HasSuffix("."+t.Name, "."+name) && strings.Contains(name, ".")
	case "redis":
		fits, _ := path.Match(t.Name, name)
		return fits
	}
	return fitsWords(strings.Split(t.Name, "."), strings.Split(name, "."))
}

// fitsWords takes * for one word, and #, > or ** for all up to the pattern's last words.
func fitsWords(pattern, words []string) bool {
	same := func(wanted, word string) bool { return wanted == word || wanted == "*" }
	rest := slices.IndexFunc(pattern, func(word string) bool { return word == "#" || word == ">" || word == "**" })
	if rest < 0 {
		return slices.EqualFunc(pattern, words, same)
	}
	after := pattern[rest+1:]
	return len(words) >= rest+len(after) && slices.EqualFunc(pattern[:rest], words[:rest], same) && slices.EqualFunc(after, words[len(words)-len(after):], same)
}
