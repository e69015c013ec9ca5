"""What a room does. It is told what happened and when: no socket, clock or await."""
