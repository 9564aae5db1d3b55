"""The XCrypto instruction set: its encodings, and what is made from them."""
