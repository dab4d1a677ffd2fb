"""Seeded random lines that reach every bit and the whole range of BASIC's reals."""

import math
import random
from collections.abc import Callable

SET_UP = ":".join(f"{name}=0:{name.upper()}%=(!2 AND &FFFF)-5" for name in "abc")
SHOW_BYTES = "PRINT ~?C%,C%!1"


def poke(name: str, value: float) -> str:
    """Sets variable `name` to the top 32 bits of the value, without reading a decimal."""
    mantissa, exponent = math.frexp(value)
    bits = int(abs(mantissa) * 2**32) & 0x7FFFFFFF | (value < 0) << 31
    pointer = name.upper() + "%"
    exponent = min(max(exponent + 128, 0), 255) if value else 0
    return f"?{pointer}={exponent}:{pointer}!1=&{bits.to_bytes(4, 'big')[::-1].hex().upper()}"


class Writer(random.Random):
    """The methods that take a count give that many lines, after SET_UP. Operands are `a` and `b`."""

    def size(self, lowest: int, highest: int) -> float:
        """Between those powers of two, and sometimes with a mantissa that is short or all ones."""
        bits = self.getrandbits(32) & self.choice((-1, -1, -1, -1 << 16, -1 << 24, 0))
        bits |= self.choice((*[0] * 9, 2**32 - 1))
        return math.ldexp(bits | 2**31, self.randint(lowest, highest - 1) - 31)

    def signed(self, lowest: int, highest: int) -> float:
        return self.size(lowest, highest) * self.choice((1, -1))

    def real(self) -> float:
        return self.choice((self.signed(-9, 9), self.signed(-9, 9), self.signed(-40, 40), self.signed(-129, 127),
                            self.choice((0, self.signed(-129, -125), self.signed(124, 127)))))

    def near(self, centre: float) -> float:
        return centre + self.signed(-36, -2)

    def lines(self, count: int, line: Callable[[], str]) -> list[str]:
        return [SET_UP, *(line() for _ in range(count))]

    def arithmetic(self, count: int) -> list[str]:
        def line() -> str:
            first, second = self.choices("+-*/", k=2)
            expression = self.choice((f"a{first}b", f"a{first}b", f"a{first}b{second}a", "SQR a", "SQR ABS a*b",
                                      "DEG a", "RAD a", f"a^{self.randint(-63, 63)}", "INT a", "a<b", "RND(a)"))
            return f"{poke('a', self.real())}:{poke('b', self.real())}:c=RND(-7):c={expression}:{SHOW_BYTES}"
        return self.lines(count, line)

    def decimal(self) -> str:
        digits = "".join(self.choices("0123456789", k=self.randint(1, 15))) + self.choice(("", "5"))
        point = self.randint(0, len(digits))
        return (self.choice((digits, f"{digits[:point]}.{digits[point:]}"))
                + self.choice(("", "", f"E{self.randint(-50, 40)}")))

    def decimals(self, count: int) -> list[str]:
        """Numbers read, and then shown in each style of @%."""
        def line() -> str:
            style = (self.randrange(2) << 24 | self.choice((0, 1, 2, 2, 3)) << 16 | self.randrange(12) << 8
                     | self.randrange(14))
            value = self.choice((f"c={self.decimal()}", f'c=VAL"-{self.decimal()}"', poke("c", self.real()),
                                 poke("c", self.near(1) * 10 ** self.randint(-12, 12))))
            return f'{value}:{SHOW_BYTES}:@%=&{style:X}:PRINT c,c;"/";STR$c:@%=&90A'
        return self.lines(count, line)

    def argument(self, function: str) -> float:
        """Ordinary ones, and those near the function's zeros, poles and limits."""
        if function in ("SIN", "COS", "TAN"):
            special = [self.near(self.randint(-40, 40) * math.pi / 2), self.signed(10, 24)]
        elif function == "EXP":
            special = [self.uniform(-91, 91), self.near(self.choice((88.03, -89.42, 89.5, -89.5, 0.5, -0.5)))]
        else:
            special = [self.near(self.choice((1, 1, -1))), self.signed(-16, 0)]
        return self.choice((self.real(), self.signed(-4, 3), *special))

    def functions(self, count: int) -> list[tuple[str, float, float]]:
        """Unlike the rest, gives each expression with its `a` and `b`."""
        def case() -> tuple[str, float, float]:
            name = self.choice(("SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "LOG", "EXP", "^", "^"))
            if name != "^":
                return f"{name} a", self.argument(name), 0
            return "a^b", *self.choice(((self.real(), self.real()), (self.size(-6, 10), self.signed(-4, 4)),
                                        (self.signed(-3, 5), self.randint(-140, 140) / 2),
                                        (self.near(1), self.signed(6, 10))))
        return [case() for _ in range(count)]
