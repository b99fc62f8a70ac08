package references

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// score compares answers with the truth, line by line.
type score struct {
	root  string
	truth *truth

	symbols, wanted, right int
	// Each of these describes one line. Missed uses are unsure, lost ones are in no list, and noise is unsure and no use.
	wrong, missed, lost, noise []fault
}

type fault struct {
	symbol
	place, why string
}

// list is one of an answer's tables.
type list struct {
	Cols   []string
	Groups []struct {
		File string
		Rows [][]any
	}
}

// lines gives each file:line with its reason.
func (l list) lines() map[string]string {
	lines := map[string]string{}
	for _, group := range l.Groups {
		for _, row := range group.Rows {
			reason := ""
			if at := slices.Index(l.Cols, "reason"); at >= 0 {
				reason = fmt.Sprint(row[at])
			}
			lines[fmt.Sprintf("%s:%.0f", group.File, row[slices.Index(l.Cols, "line")])] = reason
		}
	}
	return lines
}

// add scores one reply. A refusal loses all the symbol's uses.
func (s *score) add(asked symbol, reply string, refusal error) error {
	var answer struct{ References, Related, Unsure list }
	why := ""
	if refusal != nil {
		why = refusal.Error()
	} else if err := json.Unmarshal([]byte(reply), &answer); err != nil {
		return err
	}
	uses := s.truth.uses[asked]
	proven, related, unsure := answer.References.lines(), answer.Related.lines(), answer.Unsure.lines()
	s.symbols++
	s.wanted += len(uses)
	for _, place := range slices.Sorted(maps.Keys(uses)) {
		_, isProven := proven[place]
		// Compilers differ on whether an override is a use, so a related line can be right and is never wrong.
		_, isRelated := related[place]
		switch reason, isUnsure := unsure[place]; {
		case isProven || isRelated:
			s.right++
		case isUnsure:
			s.missed = append(s.missed, fault{asked, place, reason})
		default:
			s.lost = append(s.lost, fault{asked, place, why})
		}
	}
	for _, place := range slices.Sorted(maps.Keys(proven)) {
		if !uses[place] && place != asked.at && s.truth.judges(asked.name, place) {
			s.wrong = append(s.wrong, fault{asked, place, ""})
		}
	}
	for _, place := range slices.Sorted(maps.Keys(unsure)) {
		if !uses[place] {
			s.noise = append(s.noise, fault{asked, place, unsure[place]})
		}
	}
	return nil
}

func (s *score) precision() float64 { return float64(s.right) / float64(max(1, s.right+len(s.wrong))) }
func (s *score) recall() float64    { return float64(s.right) / float64(s.wanted) }
func (s *score) unsurePerUse() float64 {
	return float64(len(s.missed)+len(s.noise)) / float64(s.wanted)
}

func (s *score) String() string {
	return fmt.Sprintf("precision %.3f recall %.3f lost %d unsure %.2f, of %d uses of %d symbols",
		s.precision(), s.recall(), len(s.lost), s.unsurePerUse(), s.wanted, s.symbols)
}

func (s *score) printFaults(most int) {
	show := func(kind string, faults []fault) {
		for _, f := range spread(faults, most) {
			fmt.Printf("%s %s (%s) at %s %s\t%.110s\n", kind, f.name, f.at, f.place, f.why, strings.TrimSpace(sourceLine(s.root, f.place)))
		}
	}
	show("lost", s.lost)
	show("wrong", s.wrong)
	show("missed", s.missed)
	show("noise", s.noise)
}
