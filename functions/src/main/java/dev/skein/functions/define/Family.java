package dev.skein.functions.define;

import java.util.ArrayList;
import java.util.List;

/// Functions that share a section of the documentation.
public final class Family {
    private final String title;
    private final Class<?> owner;
    private final List<Definition> definitions = new ArrayList<>();
    private final List<Definition> extensions = new ArrayList<>();

    /// `owner` holds the methods that the definitions name.
    public Family(String title, Class<?> owner) {
        this.title = title;
        this.owner = owner;
    }

    /// `names` is the canonical name and any aliases, separated by spaces.
    public Definition define(String names, String description) {
        var definition = new Definition(owner, List.of(names.split(" ", -1)), description);
        definitions.add(definition);
        return definition;
    }

    /// Adds overloads to a function that another family defines.
    public Definition extend(String name) {
        var extension = new Definition(owner, List.of(name), "");
        extensions.add(extension);
        return extension;
    }

    public List<Definition> extensions() {
        return extensions;
    }

    public String title() {
        return title;
    }

    public List<Definition> definitions() {
        return definitions;
    }
}
