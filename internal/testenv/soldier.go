package testenv

import _ "embed"

// Soldier is a glTF file for tests of looks. Each of its five parts is one triangle:
//
//	part  node        mesh   material  under a variant
//	0     Body        Torso  Cloth     Fur, in Winter
//	1     Hand/Sword  Blade  Steel     Gold, in Gilded
//	2     Hand/Sword  Blade  Leather
//	3     Hand/Axe    Head   Steel     Gold, in Gilded
//	4     no name     none   Cloth
//
// Cloth has a texture of four texels: red, a darker red, skin and grey. Leather is plain green.
//
//go:embed soldier.gltf
var Soldier string
