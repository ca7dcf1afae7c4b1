"""Each study's typed result, with its findings in words and the exhibits that it shows."""
