package humanoid_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/humanoid"
)

// A rig is written a chain to a line. Each joint is NAME@X,Y,Z in centimetres, and hangs from the one before.
// A line may start with the NAME of a joint that is there already. "=BONE" ends a joint that should be found.
// A line with a $ is made for both sides.
type rig struct {
	sides  [2]string
	chains string
}

func (r rig) build() (*asset.Model, map[string]int) {
	model, want := &asset.Model{}, map[string]int{}
	numbers := map[string]int{}
	var places []mgl32.Vec3
	for line := range strings.Lines(r.chains) {
		for side := range 1 + min(strings.Count(line, "$"), 1) {
			parent := asset.None
			for field := range strings.FieldsSeq(strings.ReplaceAll(line, "$", r.sides[side])) {
				field, bone, isBone := strings.Cut(field, "=")
				name, place, isNew := strings.Cut(field, "@")
				if !isNew {
					parent = numbers[name]
					continue
				}
				var at mgl32.Vec3
				if _, err := fmt.Sscanf(place, "%g,%g,%g", &at[0], &at[1], &at[2]); err != nil {
					panic(err)
				}
				at[0] *= float32(1 - 2*side)
				if places = append(places, at); parent != asset.None {
					at = at.Sub(places[parent])
				}
				rest := asset.Transform{Translation: at, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
				model.Joints = append(model.Joints, asset.Joint{Name: name, Parent: parent, Rest: rest})
				parent, numbers[name] = len(places)-1, len(places)-1
				if isBone && bone[0] < 'a' {
					bone = []string{"left", "right"}[side] + bone
				}
				if isBone {
					want[bone] = parent
				}
			}
		}
	}
	return model, want
}

func mixamo() rig {
	return rig{[2]string{"m:Left", "m:Right"}, `
m:Hips@0,100,0=hips m:Spine@0,110,0=spine m:Spine1@0,121,0=chest m:Spine2@0,134,0=upperChest m:Neck@0,150,0=neck m:Head@0,160,2=head m:HeadTop_End@0,182,5
m:Spine2 $Shoulder@6,144,0=Shoulder $Arm@19,144,0=UpperArm $ForeArm@46,144,0=LowerArm $Hand@73,144,0=Hand
$Hand $HandThumb1@76,143,3=ThumbMetacarpal $HandThumb2@79,141,5=ThumbProximal $HandThumb3@82,139,7=ThumbDistal $HandThumb4@84,138,8
$Hand $HandPinky1@83,144,-4=LittleProximal $HandPinky2@86,144,-4=LittleIntermediate $HandPinky3@88,144,-4=LittleDistal $HandPinky4@90,144,-4
$Hand $HandIndex1@85,144,3=IndexProximal $HandIndex2@89,144,3=IndexIntermediate $HandIndex3@92,144,3=IndexDistal $HandIndex4@95,144,3
$Hand $HandRing1@85,144,-2=RingProximal $HandRing2@89,144,-2=RingIntermediate $HandRing3@92,144,-2=RingDistal $HandRing4@95,144,-2
$Hand $HandMiddle1@86,144,0=MiddleProximal $HandMiddle2@90,144,0=MiddleIntermediate $HandMiddle3@94,144,0=MiddleDistal $HandMiddle4@97,144,0
m:Hips $UpLeg@9,93,0=UpperLeg $Leg@9,52,0=LowerLeg $Foot@9,10,-2=Foot $ToeBase@9,0,10=Toes $Toe_End@9,0,20`}
}

// shapely returns rigs that can be found by their shape alone.
func shapely() map[string]rig {
	return map[string]rig{
		"Mixamo": mixamo(),
		"Unreal, in an A, with twists, metacarpals and IK": {[2]string{"l", "r"}, `
root@0,0,0 pelvis@0,96,2=hips spine_01@0,99,2=spine spine_02@0,106,4 spine_03@0,113,4=chest spine_04@0,122,3 spine_05@0,141,0=upperChest
spine_05 neck_01@0,153,-1=neck neck_02@0,158,0 head@0,163,1=head
spine_05 clavicle_$@1,146,-1=Shoulder upperarm_$@19,144,-2=UpperArm lowerarm_$@35,121,-2=LowerArm hand_$@48,104,15=Hand
upperarm_$ upperarm_twist_01_$@24,136,-2
lowerarm_$ lowerarm_twist_01_$@44,110,9
hand_$ thumb_01_$@47,103,18=ThumbMetacarpal thumb_02_$@45,101,22=ThumbProximal thumb_03_$@44,99,24=ThumbDistal
hand_$ index_metacarpal_$@49,102,18 index_01_$@52,98,22=IndexProximal index_02_$@52,94,24=IndexIntermediate index_03_$@52,92,25=IndexDistal
pelvis thigh_$@10,94,2=UpperLeg calf_$@12,50,2=LowerLeg foot_$@14,8,-1=Foot ball_$@16,1,14=Toes
thigh_$ thigh_twist_01_$@11,79,2
root ik_foot_root@0,0,0 
ik_foot_root ik_foot_$@14,8,-1`},
		"Daz, whose twists are in the chain and whose pelvis is beside its spine": {[2]string{"l", "r"}, `
hip@0,105,0=hips abdomenLower@0,107,1=spine abdomenUpper@0,115,1 chestLower@0,123,0=chest chestUpper@0,136,-3=upperChest
chestUpper neckLower@0,155,-3=neck neckUpper@0,159,-2 head@0,164,-2=head
chestLower $Pectoral@3,133,4
chestUpper $Collar@3,148,-2=Shoulder $ShldrBend@16,146,-4=UpperArm $ShldrTwist@25,137,-4 $ForearmBend@35,127,-4=LowerArm $ForearmTwist@43,119,0 $Hand@53,109,5=Hand
hip pelvis@0,107,0
pelvis $ThighBend@8,96,1=UpperLeg $ThighTwist@10,76,0 $Shin@12,52,-1=LowerLeg $Foot@15,6,-3=Foot $Toe@18,2,9=Toes`},
		"VRoid, with long hair and a skirt": {[2]string{"L", "R"}, `
Root@0,0,0 J_Bip_C_Hips@0,90,0=hips J_Bip_C_Spine@0,95,1=spine J_Bip_C_Chest@0,106,1=chest J_Bip_C_UpperChest@0,118,0=upperChest
J_Bip_C_UpperChest J_Bip_C_Neck@0,131,-3=neck J_Bip_C_Head@0,138,-2=head
J_Bip_C_Head J_Sec_Hair1_$@10,152,-6 J_Sec_Hair2_$@17,135,-8 J_Sec_Hair3_$@20,112,-9 J_Sec_Hair4_$@21,90,-9 J_Sec_Hair5_$@21,68,-9
J_Bip_C_Hips J_Sec_$_Skirt1@12,90,5 J_Sec_$_Skirt2@17,72,9 J_Sec_$_Skirt3@21,54,12 J_Sec_$_Skirt4@24,38,14
J_Bip_C_UpperChest J_Bip_$_Shoulder@2,128,-2=Shoulder J_Bip_$_UpperArm@11,127,-2=UpperArm J_Bip_$_LowerArm@33,127,-2=LowerArm J_Bip_$_Hand@54,127,-2=Hand
J_Bip_C_Hips J_Bip_$_UpperLeg@8,86,0=UpperLeg J_Bip_$_LowerLeg@8,51,-1=LowerLeg J_Bip_$_Foot@8,10,-3=Foot J_Bip_$_ToeBase@8,4,8=Toes`},
		"named for joints, as body models are": {[2]string{"left_", "right_"}, `
pelvis@0,95,0=hips spine1@0,107,-2=spine spine2@0,121,0=chest spine3@0,127,0=upperChest neck@0,148,-3=neck head@0,157,2=head
spine3 $collar@8,139,-2=Shoulder $shoulder@19,143,-3=UpperArm $elbow@45,142,-5=LowerArm $wrist@71,143,-5=Hand $hand@79,142,-6
pelvis $hip@6,87,0=UpperLeg $knee@10,48,0=LowerLeg $ankle@9,6,-4=Foot $foot@12,0,8=Toes`},
		"MikuMikuDance": {[2]string{"左", "右"}, `
全ての親@0,0,0 センター@0,64,0 腰@0,96,0=hips 上半身@0,102,0=spine 上半身2@0,112,0=chest 首@0,130,0=neck 頭@0,137,0=head 頭先@0,155,0
上半身2 $肩@2,127,0=Shoulder $腕@10,125,0=UpperArm $腕捩@20,117,0 $ひじ@27,112,0=LowerArm $手捩@35,106,0 $手首@42,100,0=Hand
腰 下半身@0,102,0
下半身 $足@7,86,0=UpperLeg $ひざ@7,49,0=LowerLeg $足首@7,10,-2=Foot $つま先@7,0,11=Toes
全ての親 $足ＩＫ@7,10,-2 $つま先ＩＫ@7,0,11`},
		"arms that hang down": {[2]string{"l", "r"}, `
root@0,95,0=hips lowerback@0,105,0=spine thorax@0,130,0=chest lowerneck@0,150,0=neck head@0,160,0=head
thorax $clavicle@3,145,0=Shoulder $humerus@18,145,0=UpperArm $radius@19,116,0=LowerArm $wrist@19,91,1=Hand
root $hipjoint@0,95,0 $femur@9,90,0=UpperLeg $tibia@9,48,0=LowerLeg $foot@9,7,0=Foot $toes@9,1,13=Toes`},
	}
}

// named returns rigs that need their names.
func named() map[string]rig {
	return map[string]rig{
		"Character Creator": {[2]string{"CC_Base_L_", "CC_Base_R_"}, `
CC_Base_BoneRoot@0,0,0 CC_Base_Hip@0,100,0=hips CC_Base_Waist@0,108,1=spine CC_Base_Spine01@0,112,1=chest CC_Base_Spine02@0,126,0=upperChest
CC_Base_Spine02 CC_Base_NeckTwist01@0,152,-3=neck CC_Base_NeckTwist02@0,156,-2 CC_Base_Head@0,160,-1=head CC_Base_FacialBone@0,160,-1 CC_Base_JawRoot@0,161,1=jaw
CC_Base_FacialBone $Eye@3,167,7=Eye
CC_Base_Spine02 $Clavicle@5,146,-2=Shoulder $Upperarm@17,145,-5=UpperArm $Forearm@45,145,-5=LowerArm $Hand@68,145,-5=Hand
$Upperarm $UpperarmTwist01@17,145,-5 $UpperarmTwist02@31,145,-5
$Forearm $ElbowShareBone@45,145,-5
$Hand $Mid1@78,145,-5=MiddleProximal $Mid2@82,145,-5=MiddleIntermediate $Mid3@85,145,-5=MiddleDistal
CC_Base_Hip CC_Base_Pelvis@0,100,0
CC_Base_Pelvis $Thigh@9,97,0=UpperLeg $Calf@9,51,-1=LowerLeg $Foot@9,6,-3=Foot $ToeBase@9,1,10=Toes $PinkyToe1@12,1,11
$Calf $KneeShareBone@9,51,-1`},
		"Rigify's deforming bones, all hung from the root": {[2]string{"L", "R"}, `
root@0,0,0 DEF-spine@0,100,0=hips DEF-spine.001@0,115,0=spine DEF-spine.002@0,129,0=chest DEF-spine.003@0,146,0=upperChest
DEF-spine.003 DEF-spine.004@0,165,0=neck DEF-spine.005@0,171,1 DEF-spine.006@0,178,2=head
root DEF-upper_arm.$@19,158,-2=UpperArm DEF-upper_arm.$.001@31,151,-5 DEF-forearm.$@44,145,-8=LowerArm DEF-forearm.$.001@55,137,-6 DEF-hand.$@66,130,-5=Hand
root DEF-thigh.$@10,107,0=UpperLeg DEF-thigh.$.001@10,80,1 DEF-shin.$@10,54,3=LowerLeg DEF-shin.$.001@10,31,1 DEF-foot.$@10,8,-2=Foot DEF-toe.$@10,2,9=Toes`},
		"a rig whose own name is a helper's, and whose legs are its thighs": {[2]string{"Target_Left", "Target_Right"}, `
Target_Hips@0,95,0=hips Target_Spine@0,105,0=spine Target_Neck@0,150,0=neck Target_Head@0,160,0=head
Target_Spine $_shoulder@3,145,0=Shoulder $_arm@18,145,0=UpperArm $_elbow@45,145,0=LowerArm $_wrist@70,145,0=Hand
Target_Hips $_leg@9,90,0=UpperLeg $_knee@9,48,0=LowerLeg $_ankle@9,7,0=Foot`},
		"mocap whose offsets all lie along X": {[2]string{"Left", "Right"}, `
Hips@0,0,0=hips Spine@7,0,0=spine Spine1@19,0,0=chest Neck@45,0,0=neck Head@57,0,0=head
Spine1 $Shoulder@0,1,9=Shoulder $Arm@11,1,9=UpperArm $ForeArm@44,1,9=LowerArm $Hand@69,1,9=Hand
Hips $UpLeg@0,2,10=UpperLeg $Leg@43,2,10=LowerLeg $Foot@86,2,10=Foot $Toe@103,2,10=Toes`},
	}
}

func finds(t *testing.T, model *asset.Model, want map[string]int) {
	t.Helper()
	m, err := humanoid.Find(model)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, m.Joints()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func TestRigsAreFoundByName(t *testing.T) {
	for _, rigs := range []map[string]rig{shapely(), named()} {
		for name, r := range rigs {
			t.Run(name, func(t *testing.T) {
				model, want := r.build()
				finds(t, model, want)
			})
		}
	}
}

func TestRigsAreFoundByShapeAtAnySizeAndAngle(t *testing.T) {
	for name, r := range shapely() {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			normal := func() float32 { return float32(random.NormFloat64()) }
			for range 20 {
				model, want := r.build()
				model = nameless(model, 0)
				size, root := []float32{0.01, 1, 30}[random.IntN(3)], &model.Joints[0].Rest
				root.Scale, root.Rotation = mgl32.Vec3{size, size, size}, mgl32.Quat{W: normal(), V: mgl32.Vec3{normal(), normal(), normal()}}.Normalize()
				finds(t, model, want)
			}
		})
	}
}

func TestAnAnimalIsNoHumanoidUntilItIsGivenAMap(t *testing.T) {
	model, want := rig{[2]string{"Left", "Right"}, `
Hips@0,60,-30=hips Spine@0,62,0=spine Chest@0,60,30=chest Neck@0,68,42=neck Head@0,80,52=head
Chest $Arm@9,55,30=UpperArm $ForeArm@9,30,28=LowerArm $Hand@9,5,30=Hand
Hips $UpLeg@9,55,-30=UpperLeg $Leg@9,30,-26=LowerLeg $Foot@9,5,-32=Foot`}.build()
	if _, err := humanoid.Find(model); err == nil || !strings.Contains(err.Error(), "all four limbs") {
		t.Errorf("got %v", err)
	}
	model, limbs := nameless(model, 0), map[humanoid.Bone]int{}
	for b := range humanoid.Count {
		if b.Required() && b != humanoid.Hips {
			limbs[b] = want[b.String()]
		}
	}
	m, err := humanoid.Mend(model, limbs)
	if diff := cmp.Diff(want, m.Joints()); err != nil || diff != "" {
		t.Errorf("with its limbs given: %v (-want +got):\n%s", err, diff)
	}
}

// Whatever the joints, a map has its required bones and no joint twice.
func TestDamagedRigsGiveASoundMapOrAnError(t *testing.T) {
	random, found := rand.New(rand.NewPCG(3, 4)), 0
	for round := range 1500 {
		model, _ := mixamo().build()
		if round%2 == 0 {
			model = nameless(model, 0)
		}
		for range random.IntN(30) {
			j := random.IntN(len(model.Joints))
			switch joint := &model.Joints[j]; random.IntN(4) {
			case 0:
				joint.Parent = random.IntN(j+1) - 1
			case 1:
				joint.Name = model.Joints[random.IntN(len(model.Joints))].Name
			case 2:
				joint.Rest.Translation = mgl32.Vec3{}
			case 3:
				joint.Rest.Scale = mgl32.Vec3{}
			}
		}
		m, err := humanoid.Find(model)
		if err != nil {
			continue
		}
		found++
		used := map[int]bool{}
		for b := range humanoid.Count {
			if m.Has(b) && used[m[b]] || !m.Has(b) && b.Required() {
				t.Fatalf("round %d: %s is wrong in %v", round, b, m.Joints())
			}
			used[m[b]] = true
		}
	}
	if found < 300 {
		t.Errorf("only %d rigs were still humanoids", found)
	}
}
