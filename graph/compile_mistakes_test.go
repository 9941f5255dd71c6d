package graph

import (
	"strings"
	"testing"
)

// mistakesIn leaves out the unused parameters, of which the tests' graphs have many.
func mistakesIn(t *testing.T, def *Definition) (found []string) {
	faults, warnings := Check(def, testRig(), Options{})
	same(t, faults, []Fault(nil))
	for _, w := range warnings {
		if !strings.HasPrefix(w.Place, "parameter") {
			found = append(found, w.String())
		}
	}
	return found
}

func TestCheckFindsMistakes(t *testing.T) {
	compare := func(parameter string, predicate Predicate, value any) Condition {
		return Condition{Parameter: parameter, Predicate: predicate, Value: value}
	}
	when2 := func(conditions ...Condition) *Definition {
		return machine(named("One", "Two"), Transition{From: "One", To: "Two", Conditions: conditions})
	}
	timed := func(once bool, transitions ...Transition) *Definition {
		for i := range transitions {
			transitions[i].From, transitions[i].To = "One", "Two"
		}
		return machine([]State{{Name: "One", Once: once}, {Name: "Two"}}, transitions...)
	}
	const never = `transition 1 from "One" to "Two": no value of`
	for i, c := range []struct {
		def  *Definition
		want string
	}{
		{machine(named("One", "Two"), Transition{From: "Two", To: "One"}), `state "Two": it cannot be reached`},
		{machine(named("One", "Two"), Transition{From: Any, To: "Two", Conditions: when("a")}), ""},
		{machine([]State{{Name: "M", States: named("One", "Two")}}), `state "M", state "Two": it cannot be reached`},
		{jumping(), ""},
		{machine([]State{{Name: "One"}, {Name: "Two", Once: true}}, Transition{From: Any, To: "Two", Conditions: when("a")}), `"Two": it plays once and has no way out`},
		{when2(compare("x", Greater, 1), compare("x", Less, 0.5)), never},
		{when2(compare("x", Greater, 1), compare("x", LessOrEqual, 1)), never},
		{when2(compare("x", GreaterOrEqual, 0.1), compare("x", LessOrEqual, 0.1)), ""},
		{when2(compare("x", Greater, 1), compare("x", Less, 2)), ""},
		{when2(compare("n", Greater, 1), compare("n", Less, 2)), never},
		{when2(compare("n", Equal, 0.5)), never},
		{when2(compare("a", Equal, true), compare("a", Equal, false)), never},
		{when2(compare("a", Equal, true), Condition{Not: &Condition{Or: when("a", "b")}}), never},
		{when2(compare("a", Equal, true), Condition{Not: &Condition{And: when("a", "b")}}), ""},
		{when2(Condition{Xor: when("a", "a")}), never},
		{timed(false, Transition{ExitTime: 1, Conditions: when("a")}), `add "everyCycle"`},
		{timed(false, Transition{ExitTime: 1, EveryCycle: true, Conditions: when("a")}), ""},
		{timed(false, Transition{ExitTime: 0.9, Conditions: when("a")}), ""},
		{timed(true, Transition{ExitTime: 0.9, Conditions: when("a")}), "make it 1"},
		{timed(true, Transition{ExitTime: 0.9, Conditions: when("a")}, Transition{ExitTime: 0.9}), ""},
		{timed(true, Transition{ExitTime: 1, Conditions: when("a")}), ""},
		{machine(named("One", "Two"), Transition{From: Start, To: "Two", Conditions: when("a")}, Transition{From: "One", To: End, ExitTime: 0.5}),
			`transition 2 from "One" to "END": END leads to "Two" whatever`},
		{machine(named("One"), Transition{From: "One", To: End, ExitTime: 0.5}), ""},
	} {
		got := mistakesIn(t, c.def)
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0], c.want)) {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
		same(t, must(Compile(c.def)).Warnings(), []Fault(nil))
	}
}

func TestCheckFindsUnusedParameters(t *testing.T) {
	def := jumping()
	_, warnings := Check(def, testRig(), Options{})
	same(t, namesIn(warnings, func(f *Fault) string { return f.Place }), []string{`parameter "y"`})
	def.Layers[0].WeightParameter = "y"
	_, warnings = Check(def, testRig(), Options{})
	same(t, len(warnings), 0)
}
