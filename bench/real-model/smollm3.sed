# SmolLM3's chat template leaves the model's earlier tool calls out of the conversation. This puts them in.
s#{{- content.lstrip("\\n") + "<|im_end|>\\n" -}}#{{- content.lstrip("\\n") -}}{%- for call in message.tool_calls or [] -%}{{- '<tool_call>\\n{"name": "' + call.function.name + '", "arguments": ' -}}{{- call.function.arguments | tojson -}}{{- '}\\n</tool_call>' -}}{%- endfor -%}{{- "<|im_end|>\\n" -}}#
# It shows a tool without the wrapper that Chat Completions puts around it, and never thinks.
s#(tool | string)#(tool.function | string)#
s#set reasoning_mode = "/think"#set reasoning_mode = "/no_think"#
