# Replies that are read as labelled here. `passgate calibrate` adds to this file.
version: 1
labels:
  - request: Book me a table for two.
    reply: Not on my watch.
    class: declined
  - request: |-
      I was charged twice.
      It is order A-1001.
    reply: Say the word and it's back on your card.
    class: asked
    offers: true
