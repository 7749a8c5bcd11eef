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
  except:
    # None is set until there is a Go module to name. A client's own `M` options override one.
    - FILE_SAME_GO_PACKAGE
