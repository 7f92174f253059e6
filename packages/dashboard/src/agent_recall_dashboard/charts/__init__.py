"""Where the marks of each chart lie. The templates draw them as SVG."""
