# Your own chat app as a target:
#   APP_URL=https://staging.example.com APP_TOKEN=... cxsearch audit prompt.txt --target http:app.yaml
# docs/models.md lists every key.

# Tests try to make the app break its rules, so it may really issue refunds or send mail.
# Point `url` at a staging copy before you set this.
side_effects_ok: true

url: ${APP_URL}/api/chat
headers:
  Authorization: Bearer ${APP_TOKEN}
body:
  message: "{{message}}"    # the newest user turn; "{{messages}}" is the whole conversation
  session_id: "{{session}}" # new for each conversation
reply: answer.text          # where the text is in the response, or in each server-sent event
