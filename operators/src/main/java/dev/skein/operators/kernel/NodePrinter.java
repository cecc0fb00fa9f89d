package dev.skein.operators.kernel;

import java.util.IdentityHashMap;
import java.util.List;

/// Prints nodes as an indented tree, with the kernels that they run once fused. A shared node is printed once.
final class NodePrinter {
    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<Node, Integer> labels = new IdentityHashMap<>();

    private NodePrinter() {}

    static String print(List<Node> roots) {
        var printer = new NodePrinter();
        for (Node root : roots) {
            printer.print(root, 0);
        }
        return printer.text.toString();
    }

    private void print(Node node, int depth) {
        text.repeat("  ", depth);
        if (node.uses > 1 && !node.parts().isEmpty()) {
            Integer label = labels.putIfAbsent(node, labels.size() + 1);
            if (label != null) {
                text.append("see #").append(label).append('\n');
                return;
            }
            text.append('#').append(labels.size()).append(' ');
        }
        text.append(node.describe()).append('\n');
        for (Node part : node.parts()) {
            print(part, depth + 1);
        }
    }
}
