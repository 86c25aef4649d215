"""Small OBJ, MTL and PLY files."""

import struct

PLY_HEADER = (
    "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
)
TEXT_PLY = PLY_HEADER.format("ascii") + "3 0 0\n0 1 0\n0 0 1\n3 0 1 2\n"
BINARY_PLY = PLY_HEADER.format("binary_little_endian").encode()
BINARY_PLY += struct.pack("<9fB3i", *range(9), 3, 0, 1, 2)
RICH_OBJ = (
    "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0 1 1 0\nv 0.5 0.5 0 0 0 1\nv 0 2 0 1 1 1\n"
    "vt 0 0\nvt 1 0.5\nvn 0 0 1\nusemtl a\nf 2/1/1 3/2/1 4/1/1 1/1/1\nf -1 -2 -3\n"
)
MTL = "newmtl a\nKd 1 0.5 0\nd 0.5\nmap_Kd -bm 1 a.png\n"
