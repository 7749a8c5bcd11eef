version: v2
lint:
  use:
    - STANDARD
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_ENUM
    - COMMENT_ENUM_VALUE
    - COMMENT_ONEOF
    - COMMENT_RPC
    - COMMENT_SERVICE
breaking:
  use:
    - FILE
