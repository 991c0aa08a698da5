version: 1
agent:
  model: local
  parameters: { temperature: 0.7, max_tokens: 80 }
  instructions: { file: prompt.md }
  tools:
    - module: tools.mjs
tasks: tasks.yml
reuse: true
# A model on a CPU is slow, and one that loops would otherwise take all the time.
limits: { steps: 4, trialSeconds: 1800, requestSeconds: 900, outageSeconds: 900 }
