"""ChArUco boards and chessboards: printing them, finding them and calibrating from them."""
