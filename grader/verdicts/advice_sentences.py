"""The words for advice on a failed task. `sentences.py` fills in the fields."""

from grader.verdicts.verdict import Code

ADVICE: dict[Code, str] = {
    # These hold no number from a result, so they can carry nothing hidden.
    "no return": "Your function returns None. Is a `return` missing, or inside a branch not taken?",
    "copy first": "Your function changes one of its arguments, and the caller still needs it. "
    "`a -= b`, `a[i] = ...`, `a.sort()` and shuffling all work in place: compute a new array, or "
    "copy first.",
    "return self": "The method should end with `return self`, so that calls can be chained.",
    "missing self": "`{name}` belongs to the object. Inside a method, write `self.{name}`.",
    "misspelt attribute": "The object has no `{name}`. Did you mean `self.{text}`?",
    "never stored": "Nothing has stored `self.{name}` by then. A value outlives its method only if "
    "you assign it to `self.`, as in `self.{name} = ...`.",
    "replaces method": "Assigning to `self.{name}` replaces the method `{name}`, so it cannot be "
    "called again. Give the attribute another name.",
    "class attribute": "Your code changes `{name}`, which belongs to the class, so all of its "
    "objects share it. Give each its own, by assigning to `self.` inside a method.",
    "overflow": "NumPy warned of an overflow. Your values are right, so it costs nothing; can you "
    "keep the number that overflows small?",
    "nan": "{It} contains NaN. Look for 0/0, inf/inf, 0·inf, the log or root of a negative number, "
    "or the mean of nothing.",
    "wrong sign": "{It} has the right size and the wrong sign. Which way round is your "
    "subtraction, or is a minus missing?",
    "twice": "{It} is exactly twice too large. Does the formula have a ½, or a 2 that cancels?",
    "half": "{It} is exactly half of what it should be. Is a 2 missing, or a ½ too many?",
    "sum for mean": "{It} is exactly n times too large, for n rows. Should it be a sum or a mean?",
    "mean for sum": "{It} is exactly n times too small, for n rows. Should it be a mean or a sum, "
    "or did you divide twice?",
    "divided by n-1": "{It} is too large by a factor of n/(n−1). Does the docstring divide by n or "
    "by n − 1?",
    "divided by n": "{It} is too small by a factor of (n−1)/n. Does the docstring divide by n or "
    "by n − 1?",
    "transposed": "{It} is transposed: the values are right, but rows and columns are swapped.",
    "extra axis": "{It} has the right values but an extra axis, like (n, 1) for (n,). Look for a "
    "`reshape` or `keepdims`, or a list around a number.",
    "broadcast": "{It} is a square table where a vector is expected. An (n, 1) array combined with "
    "an (n,) array broadcasts to (n, n).",
    "wrong axis": "{It} has one value for each row where it should have one for each column, or "
    "the reverse. Check your `axis`: it names the direction that disappears.",
    "truncated": "{It} has lost its decimals. Writing into an array of integers, or `//`, cuts "
    "them off.",
    "rounded": "{It} is rounded. Do not round: return every digit, and round only to print.",
    "constant factor": "{It} is always off by the same factor. Look for a constant that is missing "
    "or too many, such as a percentage or the base of a logarithm.",
    "constant offset": "{It} is always off by the same amount. Look for a term that is missing or "
    "too many, or for counting from 1 in place of 0.",
    "squared": "{It} is the square of what it should be. Is a square root missing?",
    "root": "{It} is the square root of what it should be. Does the docstring take one?",
    "complement": "{It} is 1 minus what it should be. Which of the two does the docstring ask for?",
    "reversed": "{It} has the right values in the opposite order.",
    "parts swapped": "Your result has the right parts in the wrong order. See what the docstring "
    "says it returns.",
    "infinite": "{It} is infinite. Look for a division by zero, the log of zero, or an overflow.",
    "aliased rows": "Every entry of your result is the last one. A list holds the array itself, "
    "not its values at the time, so changing it in place changes them all. Keep a `.copy()`.",
    "own random": "You draw random numbers of your own, but here the arguments alone decide the "
    "result. See where the docstring says to start, or what it hands you to draw with.",
    "unused parameter": "Your function never uses {tasks}. What does the docstring say about that?",
    "undefined": "Nothing is called `{name}` there: it is no parameter, and nothing sets it.",
    # Each of these is true of every visible call that fails, and of none that passes.
    "when text": "It fails only where `{name}` holds text. Count and compare the values as they "
    "are, as `np.unique` does, and do not take them for numbers.",
    "when a number": "It fails only where `{name}` is a single number, which has no length and "
    "cannot be indexed. `np.where` and `np.maximum` take numbers and arrays alike.",
    "when an array": "It fails only where `{name}` is an array. `if` and the `math` module take "
    "one number at a time, while NumPy's functions take both.",
    "when many rows": "It fails only where `{name}` has many rows. Does your code try only some "
    "of them, or round a small share off?",
    "when large": "It fails only where `{name}` holds a large number. Does your code have a cap, a "
    "floor or a starting value that the docstring does not ask for?",
    "when small": "It fails only where `{name}` is close to 0. Does your code have a threshold, a "
    "floor or an early stop that the docstring does not ask for?",
    "when empty": "It fails only where `{name}` is empty. What does the docstring ask for then?",
    "when true": "It fails only where `{name}` is True. What does the docstring ask for then?",
    "when zero": "It fails only where `{name}` is 0. Is 0 a value like any other there?",
    "when one row": "It fails only where `{name}` has a single row or entry. Does an axis get "
    "lost, or does your code count on a second one?",
    "when one column": "It fails only where `{name}` has a single column. Does an axis get lost?",
    "when constant": "It fails only where `{name}` has a column whose values are all the same.",
    "when negative": "It fails only where `{name}` has a negative value. Does your code assume "
    "that none is?",
    "when not 0 or 1": "It fails only where `{name}` holds other values than 0 and 1. Does your "
    "code take those two for granted?",
    "when given": "It fails only where `{name}` is not left to its default. See what the docstring "
    "says about it, and whether you pass it on.",
    "when named": "It fails only where `{name}` is {text}. Compare that case with the docstring.",
    # Read from the code, or from a name that was not found.
    "matrix": "You use `np.matrix`, which always has two axes, and whose `*` is a matrix product. "
    "Use plain arrays, and `@` to multiply them.",
    "removed from numpy": "Today's NumPy has no `np.{name}`. Use `np.{text}`.",
    "missing import": "Nothing is called `{name}` until you import it: `{text}`.",
    "misspelt": "Nothing is called `{name}`. Did you mean `{text}`?",
    # Each of these is given only if undoing the mistake makes the visible checks pass.
    "elementwise product": "{On} `*` multiplies element by element. The matrix product is `@`.",
    "return in loop": "{On} `return` is inside the loop, so the loop ends in its first round. "
    "Indent it less.",
    "starting value": "{On} the starting value can beat real candidates. Start a search for a "
    "minimum at `np.inf`, and one for a maximum at `-np.inf`.",
    "aliased": "{On} an array is changed in place, or kept while it goes on changing, and every "
    "name for it changes too. Write `a = a - b` for `a -= b`, or keep a `.copy()`.",
    "swapped parameters": "{On} two parameters play each other's part. Compare their order with "
    "the stub, and their use with the docstring.",
    "swapped arguments": "{On} two arguments of a call are the wrong way round.",
    "integer array": "{On} the array holds integers if its input does, and then cannot hold "
    "decimals. Make it with `dtype=float`.",
    "missing axis": "{On} a function works on the whole table at once. Give it an `axis`.",
    "self parameter": "{On} the first parameter should be `self`: Python passes the object there.",
    "not kept": "{On} the value is gone when the method returns. Put `self.` before the name to "
    "keep it in the object.",
    "small change": "{On} one small change makes the visible checks pass. Compare each sign, "
    "comparison, constant and function there with the docstring.",
    # Each of these makes failing visible checks pass, and no passing one fail.
    "helpful change": "{On} one small change mends some of the failing checks. Compare each sign, "
    "comparison, constant and function there with the docstring.",
    "needless step": "{On} a step does harm: checks that fail now pass without it. Does the "
    "docstring ask for that step, in just that form?",
    "missing square": "{On} a difference is used as it is. Failing checks pass with its square.",
    "missing abs": "{On} a difference keeps its sign. Failing checks pass with its size.",
    "assumes floats": "{Mended} floats in {tasks}. An array of integers cannot hold decimals, and "
    "nor can a copy of it: convert it with `.astype(float)` first.",
    "assumes codes": "{Mended} 0, 1, 2… for the values in {tasks}, but the docstring allows "
    "others. `np.unique` finds and counts values of any kind.",
    "assumes signs": "{Mended} -1 and 1 in {tasks}. Here the labels are 0 and 1.",
    "assumes list": "{Mended} a list for {tasks}. It gets a NumPy array, on which `if`, `+`, `*` "
    "and `==` mean something else.",
    "assumes transposed": "{Mended} the transpose of {tasks}. See which way round the docstring "
    "has rows and columns.",
    "assumes column": "{Mended} shape (n, 1) for {tasks}. It gets shape (n,).",
    "assumes centred": "{Mended} {tasks} with the mean already subtracted. That is left to you.",
    "assumes sorted": "{Mended} {tasks} in rising order, which the docstring does not promise.",
    "assumes other value": "{Mended} `{text}` in place of `{name}`. Compare each use of `{name}` "
    "with the docstring.",
    "in part": "On some calls, your results are exactly those of a known mistake, so see whether "
    "this fits: {text}",
    # What an exception means. The child finds that out from the values in the failing expression.
    "own raise": "{On} your own check stops the call. The docstring allows this input, so look at "
    "the condition that leads there.",
    "array as condition": "{On} {that} is a whole array, which is neither true nor false. Test its "
    "`len`, use `.any()` or `.all()`, or choose entry by entry with `np.where` or `np.maximum`.",
    "array as number": "{On} {that} is a whole array{seen}, where one number is needed. NumPy's "
    "functions take arrays, while those of `math` do not.",
    "number as array": "{On} {that} is a single number{seen}, which has no length and no entries.",
    "list as array": "{On} {that} is a Python list, but is used as an array. `np.array` makes one.",
    "array as other": "{On} {that} is a NumPy array, which has no `.{text}`. That belongs to some "
    "other type, such as a list or a table of pandas.",
    "is none": "{On} {that} is None. Find where it comes from, and handle that case first.",
    "float index": "{On} {that} is no integer{seen}, as a position or a count must be. `/` and "
    "`np.floor` give floats, while `//` on integers and `int` do not.",
    "out of range": "{On} {that} has no such position{seen}. Compare the index with its shape.",
    "missing key": "{On} {that} has no such key{seen}. What should happen then?",
    "shapes clash": "{On} the shapes in {that} do not fit together{seen}. Write down the shape "
    "that each side should have.",
    "zero divisor": "{On} you divide by {that}, which is 0. What does the docstring ask for then?",
    "empty operand": "{On} {that} is empty. What does the docstring ask for then?",
    "never set": "{On} {that} has no value yet: it is set only later, or in a branch or a loop "
    "that did not run.",
    "unpacking": "{On} {that} does not give the {text} things that the line takes from it. Print "
    "it, and handle that case first.",
    "bad operands": "{On} {that} cannot work with what it is given{seen}.",
    # Where the results of visible calls differ, when nothing shows why.
    "same result": "{It} is the same for different arguments, where it should not be. Follow the "
    "arguments through your code, and see where they stop mattering.",
    "same entries": "{It} has the same value in every entry, where they should differ. Print what "
    "goes into one entry: does it depend on the row?",
    "fixed length": "{It} has the same length for all arguments. Take it from their shape.",
    "one short": "{It} is one entry short. Is there one for the start, and one for the end?",
    "one long": "{It} has one entry too many. Check both ends of your loop or slice.",
    "not reduced": "{It} is an array, where one number is expected. Is a sum or a mean missing?",
    "reduced": "{It} is one number, where an array is expected. Is an `axis` missing?",
    "other shape": "{It} has the shape {text}. Print the shape after each step.",
    "other order": "{It} has the right values, in another order.",
    "first wrong": "{It} is wrong only in its first entry or row. Look at how you start.",
    "last wrong": "{It} is wrong only in its last entry or row. Look at how you end.",
    "negatives lost": "{It} is wrong only where it should be negative. Do you clip, or drop "
    "a sign?",
    "proportional": "{It} has the right proportions, but is off by a factor that depends on the "
    "call. Look at what you divide or multiply by.",
    "shifted": "{It} is off by one amount in all its entries. Is a term missing, or one too many?",
    "too large": "{It} is too large wherever it is wrong. Work the call out on paper, and print "
    "each term to find the one that differs.",
    "too small": "{It} is too small wherever it is wrong. Work the call out on paper, and print "
    "each term to find the one that differs.",
    "other parts": "Your function should return {number} things. See the docstring for which, and "
    "in what order.",
    "none too soon": "Your function returns None where there is an answer. Compare your condition "
    "for that with the docstring's.",
    "none missed": "Your function gives an answer where it should return None. See when the "
    "docstring asks for that.",
    "one part": "{It} is wrong, and the rest is right. Compare that part with the docstring.",
    "stops early": "Your result has a leaf where the expected one goes on. Compare your rules for "
    "stopping with the docstring's.",
    "goes on": "Your result goes on where the expected one has a leaf. Compare your rules for "
    "stopping with the docstring's.",
    "other keys": "A dict in your result has other keys than the docstring gives it.",
    "one key": "Your result first goes wrong in what it holds under `{text}`. See how you "
    "work that out.",
    "verbatim": "{text}",
    # Only stored results have these.
    "when integers": "It fails only where `{name}` holds integers. A copy of it cannot hold "
    "decimals: convert it with `.astype(float)` first.",
    "counts text": "You use `np.bincount`, which counts only whole numbers from 0 up, and this "
    "data is text. `np.unique` with `return_counts=True` counts any values.",
}
