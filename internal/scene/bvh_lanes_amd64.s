//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT loads one of the ray's floats into every lane.
#define SPLAT(field, to) \
	MOVSS  field(BX), to; \
	SHUFPS $0, to, to

// SLAB narrows the interval from X0 to X1 to where the ray lies between one axis's planes.
#define SLAB(axis) \
	SPLAT((ray_origin+4*axis), X2); \
	SPLAT((ray_inverse+4*axis), X3); \
	MOVQ   (ray_enter+8*axis)(BX), CX; \
	MOVQ   (ray_leave+8*axis)(BX), DX; \
	ADDQ   CX, CX; \
	ADDQ   DX, DX; \
	MOVUPS (AX)(CX*8), X4; \
	MOVUPS (AX)(DX*8), X5; \
	SUBPS  X2, X4; \
	SUBPS  X2, X5; \
	MULPS  X3, X4; \
	MULPS  X3, X5; \
	MAXPS  X4, X0; \
	MINPS  X5, X1

// func enteredBoxes(n *node, r *ray, distances *[4]float32) uint32
TEXT ·enteredBoxes(SB), NOSPLIT, $0-28
	MOVQ  n+0(FP), AX
	MOVQ  r+8(FP), BX
	MOVQ  distances+16(FP), DI
	XORPS X0, X0
	SPLAT(ray_far, X1)
	SLAB(0)
	SLAB(1)
	SLAB(2)
	MOVUPS   X0, (DI)
	CMPPS    X1, X0, $2 // near <= far
	MOVMSKPS X0, AX
	MOVL     AX, ret+24(FP)
	RET

// SHEAR is ray.sheared. CX, DX and SI are the axes' offsets; X8 to X10 the origin; X11 and X12 the shear.
#define SHEAR(corner, x, y) \
	MOVUPS (48*corner)(AX)(CX*1), x; \
	MOVUPS (48*corner)(AX)(DX*1), y; \
	MOVUPS (48*corner)(AX)(SI*1), X6; \
	SUBPS  X8, x; \
	SUBPS  X9, y; \
	SUBPS  X10, X6; \
	MOVAPS X6, X7; \
	MULPS  X11, X6; \
	MULPS  X12, X7; \
	SUBPS  X6, x; \
	SUBPS  X7, y

// EDGE sets to = px × qy − py × qx.
#define EDGE(px, py, qx, qy, to) \
	MOVAPS px, to; \
	MOVAPS py, X6; \
	MULPS  qy, to; \
	MULPS  qx, X6; \
	SUBPS  X6, to

// func facedTriangles(p *pack, r *ray) uint32
TEXT ·facedTriangles(SB), NOSPLIT, $0-20
	MOVQ p+0(FP), AX
	MOVQ r+8(FP), BX
	MOVQ (ray_axes+0)(BX), CX
	MOVQ (ray_axes+8)(BX), DX
	MOVQ (ray_axes+16)(BX), SI
	SHLQ $4, CX
	SHLQ $4, DX
	SHLQ $4, SI
	SPLAT((ray_shifted+0), X8)
	SPLAT((ray_shifted+4), X9)
	SPLAT((ray_shifted+8), X10)
	SPLAT((ray_shear+0), X11)
	SPLAT((ray_shear+4), X12)
	SHEAR(0, X0, X1)
	SHEAR(1, X2, X3)
	SHEAR(2, X4, X5)
	EDGE(X4, X5, X2, X3, X8)
	EDGE(X0, X1, X4, X5, X9)
	EDGE(X2, X3, X0, X1, X10)
	MOVAPS   X8, X11
	MINPS    X9, X8
	MINPS    X10, X8
	MAXPS    X9, X11
	MAXPS    X10, X11
	XORPS    X0, X0
	CMPPS    X0, X11, $2 // the greatest <= 0
	CMPPS    X8, X0, $2  // 0 <= the least
	ORPS     X11, X0
	MOVMSKPS X0, AX
	MOVL     AX, ret+16(FP)
	RET
