package character

import (
	"strings"
	"testing"
)

func TestUsualClipNames(t *testing.T) {
	for _, c := range []struct{ standard, clips, want string }{
		{"idle", "2H_Melee_Idle,Jump_Idle,Unarmed_Idle,Idle", "Idle"},
		{"idle", "Sitting_Idle_Loop,Armature|BreathingIdle", "Armature|BreathingIdle"},
		{"idle", "Sit_Chair_StandUp,Swim_Idle", ""},
		{"walk", "Walking_Backwards,walk_start,WalkFWD_01,Walk_Carry", "WalkFWD_01"},
		{"walk", "sidewalk", ""},
		{"run", "Sprint,Running_Strafe_Left,RUN", "RUN"},
		{"sit", "Sit_Chair_Down,Sit_Floor_Idle,Sit_Chair_Pose,Sit_Chair_Idle", "Sit_Chair_Idle"},
		{"talk", "Sitting_Talking_Loop,Idle_Talking_Loop", "Idle_Talking_Loop"},
	} {
		clips, got := strings.Split(c.clips, ","), ""
		if i := usualClip(clips, c.standard); i >= 0 {
			got = clips[i]
		}
		if got != c.want {
			t.Errorf("%s among %s: got %q, want %q", c.standard, c.clips, got, c.want)
		}
	}
}

func TestUsualBoneNames(t *testing.T) {
	for _, names := range []string{
		"mixamorig:HeadTop_End,mixamorig:Head,mixamorig:LeftFoot,mixamorig:RightFoot",
		"ik_foot_l,head,foot_l,foot_r",
		"forehead,Bip01 Head,Bip01 L Foot,Bip01 R Foot",
		"control-foot-roll.l,DEF-head,LAnkle,RAnkle",
	} {
		bones := []Bone{{Parent: -1}}
		for name := range strings.SplitSeq(names, ",") {
			bones = append(bones, Bone{Name: name})
		}
		if headOf(bones) != 2 || feetOf(bones) != [2]int{3, 4} {
			t.Errorf("%s: head %d, feet %v", names, headOf(bones), feetOf(bones))
		}
	}
}
