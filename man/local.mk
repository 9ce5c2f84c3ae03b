dist_man_MANS = %D%/dotbc.1 %D%/libdot.3
