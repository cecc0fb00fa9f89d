package dev.skein.cli;

/// The command was called in a wrong way: exit status 2.
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
