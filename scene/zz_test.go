package scene_test
import ("testing";"os";"encoding/json";"bytes";"github.com/throng/throng/internal/hidden")
func TestZZ(t *testing.T){
 for seed := range uint64(400) {
 w := newWorld(figure()); w.play(seed, 520)
 d := w.bytes(t)
 var flags uint32; kinds := map[uint32]bool{}; var held, placed, ign, feet, dressed bool
 for _, c := range w.crowds { v := hidden.Of(c).View(); held = held||v.AnyHeld(); placed = placed||v.AnyPlaced(); feet = feet||v.AnyPlanted(); dressed = dressed||v.LookUses().Dressed>0
  for s := range v.Slots() { ign = ign || v.Mount(s).IgnoresScale&&!v.Orphaned(s); for _, r := range v.Constraints(s) { flags |= r.Flags; kinds[r.Kind]=true } } }
 if flags==255 && len(kinds)==4 && held&&placed&&ign&&feet&&dressed && bytes.Contains(d,[]byte("footstep")) {
 os.MkdirAll("testdata",0o777); os.WriteFile("testdata/checkpoint-v1.bin", d, 0o666)
 os.WriteFile("testdata/checkpoint-v1.json", append(must(json.Marshal(w.sightings(t))),'\n'), 0o666)
 t.Log(seed,len(d)); return }
 }
 t.Fatal("none")
}
